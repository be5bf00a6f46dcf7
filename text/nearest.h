#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace goldsmith::text {

struct Neighbour {
  std::size_t item = 0;
  double similarity = 0;  // The cosine.
};

// For each query, the nearest of the items, through an approximate index. There is at least one
// item, and all vectors have one size and unit length.
std::vector<Neighbour> nearest(std::span<const std::vector<float>> items,
                               std::span<const std::vector<float>> queries);

}  // namespace goldsmith::text
