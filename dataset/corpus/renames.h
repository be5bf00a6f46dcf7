#pragma once

#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

namespace goldsmith::dataset {

// Pairs documents that are gone with new ones that share over half of their wording, best first.
std::vector<std::pair<std::size_t, std::size_t>> find_renames(
    const std::vector<std::string_view>& gone, const std::vector<std::string_view>& come);

}  // namespace goldsmith::dataset
