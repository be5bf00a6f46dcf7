#pragma once

#include <string>
#include <vector>

#include "llm/cache.h"
#include "llm/caller.h"

namespace goldsmith::llm {

using Vector = std::vector<float>;

// One vector of unit length for each text, through the cache. `model` is of a provider with an
// embeddings API. Throws OutsideError if any is missing.
std::vector<Vector> embed(Model model, const std::vector<std::string>& texts, const Cache& cache,
                          Reporter& reporter);

}  // namespace goldsmith::llm
