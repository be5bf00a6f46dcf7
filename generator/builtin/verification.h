#pragma once

#include <string>

#include "generator/builtin/draft.h"

namespace goldsmith::generator {

// Why the whole corpus speaks against the draft; empty if it does not.
std::string corpus_fault(const Draft& draft, const Corpus& corpus);

}  // namespace goldsmith::generator
