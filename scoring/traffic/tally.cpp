#include "scoring/traffic/tally.h"

#include <algorithm>

#include "base/strings.h"

namespace goldsmith::scoring {

void Tally::add(std::size_t number, const traces::Trace& trace, const Grade& grade) {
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
  if (trace.retrieved) note("retrieval", "empty_retrieval", trace.retrieved->empty() ? 1 : 0, true);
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
    if (std::ranges::any_of(trace.scores, [&](auto& score) { return condition.names(score.name); }))
      note(
          "outcome", condition.text(),
          std::ranges::any_of(trace.scores, [&](auto& score) { return condition.holds_for(score); })
              ? 1
              : 0,
          true);
  }
  for (const auto& [key, value] : trace.config) {
    Setting& setting = settings[key];
    const auto known =
        static_cast<std::size_t>(std::ranges::find(setting.values, value) - setting.values.begin());
    if (known > kMostValues) continue;
    if (known == setting.values.size()) {
      setting.values.push_back(value);
      setting.first_traces.push_back(number);
    }
    setting.samples.push_back({number, *trace.time, static_cast<float>(known)});
  }
}

std::vector<Point> points_of(const std::vector<Sample>& samples, Time start,
                             std::chrono::minutes period) {
  std::vector<Point> points;
  points.reserve(samples.size());
  for (const Sample& sample : samples)
    points.push_back({sample.value, static_cast<unsigned>((sample.time - start) / period)});
  return points;
}

}  // namespace goldsmith::scoring
