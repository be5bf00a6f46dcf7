#include "scoring/traffic/trend.h"

#include <algorithm>

#include "base/error.h"
#include "scoring/traffic/causes.h"

namespace goldsmith::scoring {
namespace {

using namespace std::chrono_literals;
using traces::Trace;

constexpr double kLeastShift = 0.05;
constexpr std::size_t kFewestTraces = 20;
constexpr long kMostPeriods = 60;

void choose_periods(Time first, Trend& trend) {
  for (const std::chrono::minutes period : std::initializer_list<std::chrono::minutes>{
           1min, 10min, 1h, 6h, 24h, 7 * 24h, 30 * 24h, 365 * 24h}) {
    trend.period = period;
    if ((trend.end - first) / period <
        std::clamp(static_cast<long>(trend.traces / 5), 8L, kMostPeriods))
      break;
  }
  trend.start =
      first - (first.time_since_epoch() % std::min<std::chrono::minutes>(trend.period, 24h));
}

Curve curve_of(const Series& series, const Trend& trend) {
  Curve curve = series.curve;
  const std::vector<Point> points = points_of(series.samples, trend.start, trend.period);
  std::vector<std::pair<double, double>> sums(
      static_cast<std::size_t>((trend.end - trend.start) / trend.period) + 1);
  for (const Point point : points) {
    sums[point.period].first += point.value;
    ++sums[point.period].second;
    curve.mean += point.value / static_cast<double>(points.size());
  }
  curve.traces = points.size();
  for (const auto& [sum, count] : sums)
    curve.means.push_back(count > 0 ? std::optional(sum / count) : std::nullopt);
  // Traffic drifts by the day, so whole days show its noise best, given enough of them.
  const auto period = trend.end - trend.start > 6 * 24h
                          ? std::max<std::chrono::minutes>(trend.period, 24h)
                          : trend.period;
  for (const Step& step : find_steps(points_of(series.samples, trend.start, period), kLeastShift)) {
    std::vector<Change> causes = causes_of(step, series, trend.changes);
    curve.turnings.push_back({series.samples[step.at].time, step.before, step.after,
                              (step.after > step.before) == curve.lower_is_better,
                              std::move(causes)});
  }
  return curve;
}

}  // namespace

std::string Change::describe() const {
  return setting.empty() ? to : fmt::format("{} {} → {}", setting, from, to);
}

bool Trend::has_slide() const {
  return std::ranges::any_of(curves, [](const Curve& curve) {
    return std::ranges::any_of(curve.turnings, &Turning::is_slide);
  });
}

Trend trend_of(Assessment& assessment, std::size_t traces, const traces::Redactor& redactor,
               const std::vector<traces::Condition>& conditions, std::vector<Change> events,
               bool is_lexical, Reporter& reporter) {
  Tally tally(conditions, is_lexical);
  assessment.run([&](std::size_t number, const Trace& trace,
                     const Grade& grade) { tally.add(number, trace, grade); },
                 reporter);
  if (tally.traces < kFewestTraces)
    throw InputError(
        "a trend needs at least {} traces with a question and a time. Of {}, {} have both, and {} "
        "have only a question.",
        kFewestTraces, traces, tally.traces, tally.without_time);
  for (auto& entry : tally.series) std::ranges::sort(entry.second.samples, {}, &Sample::trace);
  const std::vector<Sample>& all = tally.series["error_rate"].samples;
  Trend trend{.traces = tally.traces,
              .without_time = tally.without_time,
              .end = all.back().time,
              .changes = std::move(events)};
  choose_periods(all.front().time, trend);
  std::erase_if(trend.changes, [&](const Change& event) {
    return event.time > trend.end || event.time + event.window < trend.start;
  });
  for (auto& [key, setting] : tally.settings) {
    std::ranges::sort(setting.samples, {}, &Sample::trace);
    // Redacted as part of a trace that has it, which knows its user's name.
    const auto shown = [&](std::size_t value) {
      Trace trace = assessment.recall(setting.first_traces[value]);
      trace.config = {{key, setting.values[value]}};
      redactor.redact(trace);
      return trace.config.begin()->second;
    };
    const Sample& first = setting.samples[0];
    if (const auto later = static_cast<std::size_t>(
            all.end() - std::ranges::lower_bound(all, first.time, {}, &Sample::time));
        all.size() - later >= kFewestTraces && setting.samples.size() * 2 > later)
      trend.changes.push_back(
          {first.time, {}, key, "(not set)", shown(static_cast<std::size_t>(first.value))});
    find_changes(key, setting, shown, trend);
  }
  std::ranges::stable_sort(trend.changes, {}, &Change::time);
  for (const char* group : {"retrieval", "generation", "outcome"}) {
    for (const auto& entry : tally.series) {
      if (entry.second.curve.group == group) trend.curves.push_back(curve_of(entry.second, trend));
    }
  }
  return trend;
}

}  // namespace goldsmith::scoring
