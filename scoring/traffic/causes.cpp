#include "scoring/traffic/causes.h"

#include <algorithm>

#include "text/regex.h"

namespace goldsmith::scoring {
namespace {

using namespace std::chrono_literals;

constexpr double kLeastRollout = 0.2;  // Of the traffic, that must move to a new setting.
constexpr float kCoincides = 12;       // The misfit that the true place passes 1 time in 200.

// Whether it lies after the stage, as a prompt does for retrieval.
bool cannot_affect(const Change& change, const Curve& curve) {
  static const text::Regex kGenerator("^(?:llm_?)?(?:model|prompt|temperature)");
  return curve.group == "retrieval" && kGenerator.found_in(change.setting);
}

bool is_of_stage(const Change& change, const Curve& curve) {
  static const text::Regex kRetriever("index|embed|chunk|retriev|rerank|top_k|corpus");
  return kRetriever.found_in(change.setting)
             ? curve.group == "retrieval"
             : curve.group == "generation" && cannot_affect(change, {.group = "retrieval"});
}

}  // namespace

// A value's share of the traffic is a series like any other, so a gradual rollout and a rollback
// show, and a steady A/B split does not.
void find_changes(const std::string& key, const Setting& setting,
                  const std::function<std::string(std::size_t)>& shown, Trend& trend) {
  for (std::size_t value = 0; value < setting.values.size() && setting.values.size() <= kMostValues;
       ++value) {
    std::vector<Point> points = points_of(setting.samples, trend.start, trend.period);
    for (Point& point : points) point = {point.value == static_cast<float>(value) ? 1.0F : 0.0F, 0};
    for (const Step& step : find_steps(points, kLeastRollout)) {
      if (step.after < step.before) continue;
      std::size_t earlier = step.at - 1;
      while (earlier > 0 && points[earlier].value == 1) --earlier;
      trend.changes.push_back({setting.samples[step.at].time,
                               {},
                               key,
                               shown(static_cast<std::size_t>(setting.samples[earlier].value)),
                               shown(value)});
    }
  }
}

std::vector<Change> causes_of(const Step& step, const Series& series,
                              const std::vector<Change>& changes) {
  std::vector<std::pair<float, const Change*>> fits;
  for (const Change& change : changes) {
    const auto place_of = [&](Time time) {
      return static_cast<std::size_t>(
          std::ranges::lower_bound(series.samples, time, {}, &Sample::time) -
          series.samples.begin());
    };
    float best = kCoincides;
    // Traces of one instant have no order.
    for (std::size_t at = std::max(place_of(change.time), step.first),
                     last = place_of(change.time + change.window + 1us);
         at <= last && at - step.first < step.misfit.size(); ++at)
      best = std::min(best, step.misfit[at - step.first]);
    // A rollout that begins a little late still explains a step that is nearly all its own.
    const std::size_t place = place_of(change.time);
    if (std::max(place, step.at) - std::min(place, step.at) <= 3)
      best = std::min(best, kCoincides - 1);
    if (best < kCoincides)
      fits.emplace_back(best + (cannot_affect(change, series.curve) ? kCoincides
                                : is_of_stage(change, series.curve) ? 0
                                                                    : 2),
                        &change);
  }
  std::ranges::stable_sort(fits, {}, [](auto& fit) { return fit.first; });
  std::vector<Change> causes;
  causes.reserve(fits.size());
  for (const auto& fit : fits) causes.push_back(*fit.second);
  return causes;
}

}  // namespace goldsmith::scoring
