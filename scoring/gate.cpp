#include "scoring/gate.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "scoring/results.h"
#include "scoring/summary.h"

namespace goldsmith::scoring {
namespace {

std::string ids_of(const std::vector<const RowScore*>& rows) {
  constexpr std::size_t kMostNamed = 5;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min(rows.size(), kMostNamed); ++i)
    names.push_back(
        fmt::format("{} ({})", key_of(rows[i]->id, rows[i]->fixture), name_of(rows[i]->blame)));
  return rows.empty() ? "" : ": " + join(names, ", ") + (rows.size() > kMostNamed ? ", …" : "");
}

class Keeper {
 public:
  Keeper(const Scores& scores, const Rules& rules)
      : scores_(scores), rules_(rules), metrics_(metrics_of(scores.grading)) {
    for (const Metric& metric : metrics_) {
      if (metric.is_estimate &&
          std::ranges::count(rules.thresholds, metric.name, &Threshold::metric) == 0)
        advisory_.insert(metric.name);
    }
  }

  Verdict run(const Scores* baseline) && {
    const auto rows =
        static_cast<std::size_t>(std::ranges::count(scores_.rows, false, &RowScore::is_live_extra));
    if (rules_.thresholds.empty())
      add("thresholds", false,
          "goldsmith.toml has none. Add, for example, a table [gate.retrieval] with \"recall@5\" = "
          "0.8.");
    add("rows", rows >= std::max<std::size_t>(rules_.min_rows, 1),
        fmt::format("{}, and min_rows is {}", rows, rules_.min_rows));
    if (scores_.missing > 0)
      add("results", false, counted(scores_.missing, "row") + " without a result or an answer");
    if (!scores_.release.empty()) {
      const double share = static_cast<double>(scores_.outdated) /
                           static_cast<double>(std::max<std::size_t>(scores_.outdated + rows, 1));
      add("outdated rows", share <= rules_.max_outdated,
          fmt::format("{} set aside, {:.0f}% of the release; max_outdated is {:.0f}%",
                      scores_.outdated, 100 * share, 100 * rules_.max_outdated));
    }
    for (const Threshold& threshold : rules_.thresholds) check(threshold);
    check_must_pass();
    if (baseline != nullptr) compare(*baseline);
    return std::move(verdict_);
  }

 private:
  void add(std::string name, bool passed, std::string detail) {
    verdict_.checks.push_back({"", std::move(name), passed, std::move(detail)});
  }

  [[nodiscard]] bool blocks(const RowScore& row) const {
    return std::ranges::any_of(
        row.failed, [&](const std::string& metric) { return !advisory_.contains(metric); });
  }

  void check(const Threshold& threshold) {
    // Fixed contexts test the generator alone.
    if (scores_.grading.with_fixtures ? threshold.stage != Stage::generation
                                      : threshold.dimension == "fixture")
      return;
    ++thresholds_checked_;
    Summary summary;
    for (const RowScore& row : scores_.rows) {
      const bool is_in_class =
          std::ranges::count(row.classes, std::pair(threshold.dimension, threshold.value)) > 0;
      if (threshold.dimension.empty()
              ? !row.is_live_extra
              : is_in_class && (!row.is_live_extra || threshold.dimension == "tag"))
        summary.add(row);
    }
    const Average average = summary.of(threshold.metric);
    Check& check = verdict_.checks.emplace_back(Check{name_of(threshold.stage), threshold.metric});
    if (!threshold.dimension.empty())
      check.name += fmt::format(" for {} {}", threshold.dimension, threshold.value);
    const auto metric = std::ranges::find(metrics_, threshold.metric, &Metric::name);
    const std::optional<double> mean = average.mean();
    if (!mean || metric == metrics_.end()) {
      check.detail = metric == metrics_.end() ? "undefined: it needs --model"
                     : average.undecided > 0  ? "undefined: every row is undecided"
                                              : "undefined: no row has it";
      return;
    }
    constexpr double kRounding = 1e-9;
    const bool is_decided =
        static_cast<double>(average.undecided) <=
        rules_.max_undecided * static_cast<double>(average.rows + average.undecided);
    check.passed = is_decided && (metric->lower_is_better ? *mean <= threshold.limit + kRounding
                                                          : *mean >= threshold.limit - kRounding);
    check.detail =
        fmt::format("{:.3f} on {}, and the {} is {}{}", *mean, counted(average.rows, "row"),
                    metric->lower_is_better ? "most" : "least", threshold.limit,
                    metric->is_estimate ? " (a lexical estimate)" : "");
    if (average.undecided > 0)
      check.detail += fmt::format("; {} undecided{}", average.undecided,
                                  is_decided ? "" : ", which is over max_undecided");
  }

  void check_must_pass() {
    if (thresholds_checked_ == 0 && !rules_.thresholds.empty())
      add("thresholds", false, "none applies to this run");
    std::size_t count = 0;
    std::size_t doubted = 0;
    for (const RowScore& row : scores_.rows) {
      if (!row.must_pass) continue;
      ++count;
      // A check that could not be made is not a pass.
      const bool is_unjudged = row.values.size() == row.values.count("duplicates") ||
                               std::ranges::any_of(metrics_, [&](const Metric& metric) {
                                 return !metric.is_estimate && row.undecided.contains(metric.name);
                               });
      if (blocks(row) || is_unjudged) {
        verdict_.failed_must_pass.push_back(&row);
      } else {
        doubted += row.failed.empty() && row.undecided.empty() ? 0 : 1;
      }
    }
    if (count > 0)
      add("must-pass rows", verdict_.failed_must_pass.empty(),
          fmt::format("{} of {} fail{}", verdict_.failed_must_pass.size(), count,
                      ids_of(verdict_.failed_must_pass)));
    if (doubted > 0) {
      verdict_.warnings.push_back(
          fmt::format("The lexical graders doubt {}. That blocks only where they are sure, and a "
                      "threshold names the metric. An assertion, or --model, gives a firm check.",
                      counted(doubted, "must-pass row")));
    }
  }

  void compare(const Scores& baseline) {
    if (baseline.graders != scores_.graders)
      throw InputError(
          "the baseline was graded differently, so the scores do not compare.\n  Baseline: {}\n  "
          "This run: {}\nGive the baseline's results file, to have it graded alike.",
          baseline.graders, scores_.graders);
    Comparison& comparison = verdict_.comparison.emplace();
    StringMap<const RowScore*> earlier;
    for (const RowScore& row : baseline.rows)
      earlier.emplace(key_of(row.id, row.fixture) + row.version, &row);
    std::vector<std::pair<const RowScore*, const RowScore*>> pairs;
    std::vector<const RowScore*> regressed;
    for (const RowScore& row : scores_.rows) {
      const auto before = earlier.find(key_of(row.id, row.fixture) + row.version);
      if (before == earlier.end() || before->second->failed.contains("result")) continue;
      pairs.emplace_back(before->second, &row);
      const bool is_regression = blocks(row) && !blocks(*before->second);
      if (is_regression) regressed.push_back(&row);
      if (is_regression || (!row.failed.empty() && before->second->failed.empty()))
        comparison.worse.push_back(&row);
    }
    comparison.shared = pairs.size();
    for (const Stage stage : {Stage::retrieval, Stage::assembly, Stage::generation}) {
      const auto is_in = [&](const RowScore* row) {
        return std::ranges::any_of(metrics_, [&](const Metric& metric) {
          return metric.stage == stage && row->values.contains(metric.name);
        });
      };
      if (std::ranges::any_of(pairs, [&](auto& pair) { return is_in(pair.first); }) &&
          std::ranges::none_of(pairs, [&](auto& pair) { return is_in(pair.second); }))
        verdict_.warnings.push_back(
            fmt::format("The baseline has {} scores, and this run has none.", name_of(stage)));
    }
    for (const Metric& metric : metrics_) add_shift(metric, pairs, comparison);
    add("shared rows", pairs.size() >= std::max<std::size_t>(rules_.min_rows, 1),
        fmt::format("{} of {} are in the baseline unchanged, and only those are compared",
                    pairs.size(), scores_.rows.size()));
    add("regressions", regressed.size() <= rules_.max_regressions,
        fmt::format("{}, and max_regressions is {}{}", regressed.size(), rules_.max_regressions,
                    ids_of(regressed)));

    std::map<std::string, std::pair<std::string, std::string>> pins;
    for (const auto& [name, value] : baseline.pins) pins[name].first = value;
    for (const auto& [name, value] : scores_.pins) pins[name].second = value;
    const auto shown = [](const std::string& value) {
      return value.empty() ? "(not pinned)" : value;
    };
    for (const auto& [name, values] : pins) {
      if (values.first != values.second)
        comparison.changed_pins.push_back(
            fmt::format("{}: {} → {}", name, shown(values.first), shown(values.second)));
    }
    if (comparison.changed_pins.size() > 1)
      verdict_.warnings.push_back(
          fmt::format("{} pins changed at once, so a shift cannot be put down to any one of them.",
                      comparison.changed_pins.size()));
  }

  static void add_shift(const Metric& metric,
                        const std::vector<std::pair<const RowScore*, const RowScore*>>& pairs,
                        Comparison& comparison) {
    Shift shift{metric};
    double rows = 0;
    for (const auto& [before, after] : pairs) {
      const auto old = before->values.find(metric.name);
      const auto now = after->values.find(metric.name);
      if (old == before->values.end() || now == after->values.end()) continue;
      ++rows;
      shift.before += old->second;
      shift.after += now->second;
      if (old->second != now->second)
        ++((now->second < old->second) == metric.lower_is_better ? shift.better : shift.worse);
    }
    if (shift.better + shift.worse == 0) return;
    shift.before /= rows;
    shift.after /= rows;
    shift.p_value = sign_test(shift.better, shift.worse);
    comparison.shifts.push_back(std::move(shift));
  }

  const Scores& scores_;
  const Rules& rules_;
  std::vector<Metric> metrics_;
  std::set<std::string> advisory_;
  std::size_t thresholds_checked_ = 0;
  Verdict verdict_;
};

}  // namespace

bool Verdict::passed() const { return std::ranges::all_of(checks, &Check::passed); }

Verdict gate(const Scores& scores, const Rules& rules, const Scores* baseline) {
  return Keeper(scores, rules).run(baseline);
}

}  // namespace goldsmith::scoring
