#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace goldsmith::scoring {

// One value of a series, and the period (such as the day) in which it fell.
struct Point {
  float value;
  unsigned period;
};

// A lasting change of level.
struct Step {
  std::size_t at = 0;  // The first point at the new level.
  double before = 0;
  double after = 0;
  // For each place from `first` on, how much worse a change there would fit: twice the
  // log-likelihood ratio.
  std::size_t first = 0;
  std::vector<float> misfit;
};

// The changes that are beyond noise and of at least `least`, in order. docs/trend.md gives the
// method.
std::vector<Step> find_steps(std::span<const Point> series, double least);

}  // namespace goldsmith::scoring
