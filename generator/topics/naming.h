#pragma once

#include <span>
#include <string>

#include "generator/topics/clusters.h"

namespace goldsmith::generator {

// A title or heading that speaks for the group of passages, or else its most telling words.
std::string name_for(const Corpus& corpus, std::span<const PassageId> members,
                     const Vector& centre);

}  // namespace goldsmith::generator
