#include "scoring/summary.h"

#include <algorithm>
#include <cmath>

namespace goldsmith::scoring {

std::optional<double> Average::mean() const {
  return rows == 0 ? std::nullopt : std::optional(sum / static_cast<double>(rows));
}

std::pair<double, double> Average::interval() const {
  constexpr double kZ = 1.96;
  const auto n = static_cast<double>(rows);
  const double p = mean().value_or(0);
  const double centre = (sum + (kZ * kZ / 2)) / (n + (kZ * kZ));
  const double margin =
      kZ * std::sqrt(std::max(0.0, n * p * (1 - p)) + (kZ * kZ / 4)) / (n + (kZ * kZ));
  return {std::clamp(centre - margin, 0.0, p), std::min(1.0, std::max(centre + margin, p))};
}

void Summary::add(const RowScore& row) {
  ++rows;
  for (const auto& [metric, value] : row.values) {
    Average& average = averages[metric];
    average.sum += value;
    ++average.rows;
  }
  for (const std::string& metric : row.undecided) ++averages[metric].undecided;
  if (row.blame != Blame::none) ++blamed[row.blame];
  if (!row.failure_point.empty()) ++failure_points[row.failure_point];
}

Average Summary::of(const std::string& metric) const {
  const auto found = averages.find(metric);
  return found == averages.end() ? Average{} : found->second;
}

Breakdown::Breakdown(const Scores& scores) {
  for (const RowScore& row : scores.rows) {
    (row.is_live_extra ? live : all).add(row);
    for (const auto& [dimension, value] : row.classes) {
      if (!row.is_live_extra) classes[dimension][value].add(row);
    }
  }
}

double sign_test(std::size_t better, std::size_t worse) {
  const auto n = static_cast<double>(better + worse);
  double tail = 0;
  double log_chance = -n * std::log(2);
  for (std::size_t i = 0; i <= std::min(better, worse); ++i) {
    tail += std::exp(log_chance);
    log_chance += std::log((n - static_cast<double>(i)) / static_cast<double>(i + 1));
  }
  return std::min(1.0, 2 * tail);
}

}  // namespace goldsmith::scoring
