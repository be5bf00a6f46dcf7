#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "scoring/scores.h"

namespace goldsmith::scoring {

struct Average {
  double sum = 0;
  std::size_t rows = 0;  // On which the metric is defined.
  std::size_t undecided = 0;

  [[nodiscard]] std::optional<double> mean() const;
  // Wilson's 95% interval. For values between 0 and 1 it errs on the wide side.
  [[nodiscard]] std::pair<double, double> interval() const;
};

struct Summary {
  std::size_t rows = 0;
  std::map<std::string, Average> averages;
  std::map<Blame, std::size_t> blamed;
  std::map<std::string, std::size_t> failure_points;

  void add(const RowScore& row);
  [[nodiscard]] Average of(const std::string& metric) const;
};

struct Breakdown {
  explicit Breakdown(const Scores& scores);

  Summary all;   // Without the live rows beside a release,
  Summary live;  // which are here.
  std::map<std::string, std::map<std::string, Summary>> classes;  // By dimension and value.
};

// The two-sided p-value of the exact sign test: how likely so lopsided a split is by chance.
double sign_test(std::size_t better, std::size_t worse);

}  // namespace goldsmith::scoring
