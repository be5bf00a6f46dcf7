#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "schema/row.h"

namespace goldsmith::dataset {

// Keeps `size` rows, in their order: all that must pass, even if those are more, then one of each
// kind, and then kinds and their topics in proportion.
void keep_sample(std::vector<Row>& rows, std::size_t size, std::uint64_t seed);

}  // namespace goldsmith::dataset
