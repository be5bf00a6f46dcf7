#pragma once

#include <vector>

#include "generator/builtin/fact.h"

namespace goldsmith::generator {

// Every fact that the patterns find in the passage. Safe to call from several threads.
std::vector<Fact> draft(const Corpus& corpus, PassageId passage);

}  // namespace goldsmith::generator
