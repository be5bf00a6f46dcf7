#include "scoring/traffic/shifts.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

namespace goldsmith::scoring {
namespace {

constexpr std::size_t kShortestRun = 10;
// The best of all splits passes this about once in 1,000 steady series, in a given direction.
constexpr double kBeyondNoise = 18;
constexpr std::size_t kMostSteps = 12;

double entropy(double share) {
  return share <= 0 || share >= 1
             ? 0
             : -((share * std::log(share)) + ((1 - share) * std::log(1 - share)));
}

// Days differ by more than their traces alone explain, since people ask about other things. This is
// by how much, from the differences between neighbouring periods, of which a step spoils only one.
double overdispersion(std::span<const Point> series, double variance) {
  std::vector<double> jumps;
  double last_mean = 0;
  double last_size = 0;
  for (auto begin = series.begin(); begin != series.end();) {
    const auto end = std::find_if(begin, series.end(),
                                  [&](Point point) { return point.period != begin->period; });
    const auto size = static_cast<double>(end - begin);
    const double mean = std::accumulate(begin, end, 0.0,
                                        [](double sum, Point point) { return sum + point.value; }) /
                        size;
    if (last_size > 0)
      jumps.push_back((mean - last_mean) * (mean - last_mean) /
                      (variance * ((1 / size) + (1 / last_size))));
    last_mean = mean;
    last_size = size;
    begin = end;
  }
  if (jumps.size() < 5) return 1;
  std::ranges::sort(jumps);
  // The mean of the lower three quarters of a squared normal variable is 0.37.
  jumps.resize(jumps.size() * 3 / 4);
  const auto count = static_cast<double>(jumps.size());
  const double excess = std::max(0.0, (std::reduce(jumps.begin(), jumps.end()) / count / 0.37) - 1);
  return 1 + (excess * (1 + (6 / count)));  // From few periods, it may well be too low.
}

// Values are taken as shares of their range, with the variance of a coin scaled to their own. That
// keeps a few rare events, such as three errors in a row, from passing for a shift.
std::optional<Step> best_step(std::span<const Point> series, double least) {
  if (series.size() < 2 * kShortestRun) return std::nullopt;
  const auto [low, high] = std::ranges::minmax(series, {}, &Point::value);
  const double range = high.value - low.value;
  if (range < least) return std::nullopt;
  std::vector<double> sums{0};
  double squares = 0;
  for (const Point point : series) {
    const double share = (point.value - low.value) / range;
    sums.push_back(sums.back() + share);
    squares += share * share;
  }
  const auto size = static_cast<double>(series.size());
  const auto before = [&](std::size_t at) { return sums[at] / static_cast<double>(at); };
  const auto after = [&](std::size_t at) {
    return (sums.back() - sums[at]) / (size - static_cast<double>(at));
  };
  const double mean = sums.back() / size;
  const double variance = (squares / size) - (mean * mean);
  const double scale =
      variance / (mean * (1 - mean)) * overdispersion(series, variance * range * range);
  Step step{.first = 1};
  for (std::size_t at = 1; at < series.size(); ++at) {
    const auto earlier = static_cast<double>(at);
    const double gain = (size * entropy(mean)) - (earlier * entropy(before(at))) -
                        ((size - earlier) * entropy(after(at)));
    step.misfit.push_back(static_cast<float>(2 * gain / scale));
  }
  const auto best = std::max_element(step.misfit.begin() + kShortestRun - 1,
                                     step.misfit.end() - kShortestRun + 1);
  const float fit = *best;
  step.at = static_cast<std::size_t>(best - step.misfit.begin()) + 1;
  if (!(fit >= kBeyondNoise)) return std::nullopt;
  for (float& each : step.misfit) each = fit - each;
  step.before = low.value + (range * before(step.at));
  step.after = low.value + (range * after(step.at));
  return step;
}

}  // namespace

std::vector<Step> find_steps(std::span<const Point> series, double least) {
  std::vector<std::size_t> cuts{0, series.size()};
  const auto between = [&](std::size_t from, std::size_t to) {
    return best_step(series.subspan(cuts[from], cuts[to] - cuts[from]), least);
  };
  for (std::size_t part = 0; part + 1 < cuts.size() && cuts.size() < kMostSteps + 2;) {
    if (const std::optional<Step> step = between(part, part + 1)) {
      cuts.insert(cuts.begin() + static_cast<std::ptrdiff_t>(part) + 1, cuts[part] + step->at);
    } else {
      ++part;
    }
  }
  // Each is placed again between its neighbours alone, and must still hold there.
  std::vector<Step> steps;
  for (std::size_t cut = 1; cut + 1 < cuts.size();) {
    std::optional<Step> step = between(cut - 1, cut + 1);
    if (!step || std::abs(step->after - step->before) < least) {
      cuts.erase(cuts.begin() + static_cast<std::ptrdiff_t>(cut));
      continue;
    }
    step->first += cuts[cut - 1];
    cuts[cut] = step->at += cuts[cut - 1];
    steps.push_back(std::move(*step));
    ++cut;
  }
  return steps;
}

}  // namespace goldsmith::scoring
