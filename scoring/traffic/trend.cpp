#include "scoring/traffic/trend.h"

#include <algorithm>
#include <mutex>

#include "base/error.h"
#include "base/strings.h"
#include "scoring/traffic/shifts.h"
#include "text/regex.h"

namespace goldsmith::scoring {
namespace {

using namespace std::chrono_literals;
using traces::Trace;

constexpr double kLeastShift = 0.05;
constexpr double kLeastRollout = 0.2;  // Of the traffic, that must move to a new setting.
constexpr float kCoincides = 12;       // The misfit that the true place passes 1 time in 200.
constexpr std::size_t kFewestTraces = 20;
constexpr std::size_t kMostValues = 200;  // Of a setting. With more, it is some kind of id.
constexpr long kMostPeriods = 60;

struct Sample {
  std::size_t trace;
  Time time;
  float value;
};

struct Series {
  Curve curve;
  std::vector<Sample> samples;
};

struct Setting {
  std::vector<std::string> values;
  std::vector<std::size_t> first_traces;  // One that has each value.
  std::vector<Sample> samples;            // Of numbers in `values`.
};

// All that is kept of the traces.
class Tally {
 public:
  Tally(const std::vector<traces::Condition>& conditions, bool is_lexical)
      : conditions_(conditions), is_lexical_(is_lexical) {}

  void add(std::size_t number, const Trace& trace, const Grade& grade) {
    const std::optional<double> coverage = question_coverage(trace);
    const std::scoped_lock lock(mutex_);
    ++(trace.time ? traces : without_time);
    if (!trace.time) return;
    const auto note = [&](const char* group, const std::string& name, double value,
                          bool lower_is_better, bool is_estimate = false) {
      Series& kept = series[name];
      if (kept.samples.empty()) kept.curve = {group, name, lower_is_better, is_estimate};
      kept.samples.push_back({number, *trace.time, static_cast<float>(value)});
    };
    if (coverage) note("retrieval", "question_coverage", *coverage, false, true);
    if (trace.retrieved)
      note("retrieval", "empty_retrieval", trace.retrieved->empty() ? 1 : 0, true);
    // A model that was handed the wrong passages is not to blame for what it then says.
    for (const auto& [name, value] : coverage.value_or(1) >= 0.5 ? grade.values : Values{}) {
      if (one_of(name, "attribution_rate completeness correctness")) continue;
      const bool is_refusal = name == "over_refusal";
      note("generation", is_refusal ? "refusal_rate" : name,
           name == "faithfulness" && is_lexical_ && grade.failed.contains(name) ? 0 : value,
           is_refusal, is_lexical_);
    }
    note("outcome", "error_rate", trace.error.empty() ? 0 : 1, true);
    if (std::ranges::any_of(trace.scores, &traces::Score::is_feedback))
      note("outcome", "negative_feedback",
           std::ranges::any_of(trace.scores, &traces::Score::is_complaint) ? 1 : 0, true);
    for (const traces::Condition& condition : conditions_) {
      if (std::ranges::any_of(trace.scores,
                              [&](auto& score) { return condition.names(score.name); }))
        note("outcome", condition.text(),
             std::ranges::any_of(trace.scores,
                                 [&](auto& score) { return condition.holds_for(score); })
                 ? 1
                 : 0,
             true);
    }
    for (const auto& [key, value] : trace.config) {
      Setting& setting = settings[key];
      const auto known = static_cast<std::size_t>(std::ranges::find(setting.values, value) -
                                                  setting.values.begin());
      if (known > kMostValues) continue;
      if (known == setting.values.size()) {
        setting.values.push_back(value);
        setting.first_traces.push_back(number);
      }
      setting.samples.push_back({number, *trace.time, static_cast<float>(known)});
    }
  }

  std::size_t traces = 0;
  std::size_t without_time = 0;
  std::map<std::string, Series> series;
  std::map<std::string, Setting> settings;

 private:
  const std::vector<traces::Condition>& conditions_;
  bool is_lexical_;
  std::mutex mutex_;
};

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

std::vector<Point> points_of(const std::vector<Sample>& samples, Time start,
                             std::chrono::minutes period) {
  std::vector<Point> points;
  points.reserve(samples.size());
  for (const Sample& sample : samples)
    points.push_back({sample.value, static_cast<unsigned>((sample.time - start) / period)});
  return points;
}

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
