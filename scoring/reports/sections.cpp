#include <fmt/core.h>

#include <algorithm>

#include "base/strings.h"
#include "scoring/reports/report.h"
#include "text/unicode.h"

namespace goldsmith::scoring {
namespace {

std::string mean_of(const Average& average) {
  const std::optional<double> mean = average.mean();
  return mean ? fmt::format("{:.3f}", *mean) : "undefined";
}

std::string interval_of(const Average& average) {
  return average.rows == 0
             ? ""
             : fmt::format("{:.2f}–{:.2f}", average.interval().first, average.interval().second);
}

void cut_short(Section& section, std::size_t most) {
  if (section.table.size() - 1 <= most) return;
  section.lines.push_back(
      fmt::format("The first {} of {}. --json has all.", most, section.table.size() - 1));
  section.table.resize(most + 1);
}

Section stage_section(Stage stage, const Summary& summary, const Grading& grading) {
  Section section{.title = capitalised(name_of(stage)),
                  .table = {{"Metric", "Score", "95% interval", "Rows", ""}}};
  const std::string recall = fmt::format("recall@{}", grading.cuts[0]);
  bool is_recorded = false;
  for (const Metric& metric : metrics_of(grading)) {
    const Average average = summary.of(metric.name);
    if (metric.stage != stage) continue;
    is_recorded = is_recorded || average.rows + average.undecided > 0;
    // Either of a pair looks good when the other is given up.
    if (average.rows + average.undecided == 0 &&
        !one_of(metric.name, "refusal over_refusal faithfulness"))
      continue;
    std::vector<std::string> remarks;
    if (metric.lower_is_better) remarks.emplace_back("lower is better");
    if (metric.name == "faithfulness")
      remarks.push_back(fmt::format("beside {} {}", recall, mean_of(summary.of(recall))));
    if (average.undecided > 0) remarks.push_back(fmt::format("{} undecided", average.undecided));
    section.table.push_back({metric.name, mean_of(average), interval_of(average),
                             std::to_string(average.rows), join(remarks, "; ")});
    section.bars.push_back(
        average.rows == 0
            ? std::nullopt
            : std::optional(Section::Bar{average.mean().value_or(0), average.interval()}));
  }
  if (!is_recorded)
    return {.title = section.title,
            .lines = {"Undefined: the results do not record it, or no row has a label for it."}};
  if (stage == Stage::generation)
    section.lines.push_back(
        grading.judge.empty()
            ? "Lexical estimates, except for assertions. --model has a judge grade instead."
            : "Judged by " + grading.judge + ".");
  return section;
}

Section class_section(std::string title, const std::map<std::string, Summary>& classes,
                      const Grading& grading, std::size_t most) {
  std::vector<std::string> metrics{fmt::format("recall@{}", grading.cuts[0]),
                                   "evidence_kept",
                                   "faithfulness",
                                   "correctness",
                                   "refusal",
                                   "over_refusal"};
  std::erase_if(metrics, [&](auto& metric) {
    return std::ranges::all_of(classes,
                               [&](auto& entry) { return entry.second.of(metric).rows == 0; });
  });
  Section section{.title = std::move(title), .table = {{"", "Rows"}}, .is_detail = true};
  section.table[0].insert(section.table[0].end(), metrics.begin(), metrics.end());
  std::vector<const std::pair<const std::string, Summary>*> largest;
  largest.reserve(classes.size());
  for (const auto& entry : classes) largest.push_back(&entry);
  std::ranges::stable_sort(largest, std::greater{}, [](auto* entry) { return entry->second.rows; });
  for (const auto* entry : largest) {
    std::vector<std::string>& cells = section.table.emplace_back(
        std::vector{text::shorten(entry->first, 30), std::to_string(entry->second.rows)});
    for (const std::string& metric : metrics) {
      const Average average = entry->second.of(metric);
      cells.push_back(average.rows == 0 ? ""
                                        : fmt::format("{:.2f} ({})", average.mean().value_or(0),
                                                      interval_of(average)));
    }
  }
  cut_short(section, most);
  return section;
}

Section rows_section(std::string title, const std::vector<const RowScore*>& rows,
                     const Report& report, std::size_t most) {
  Section section{.title = std::move(title),
                  .table = {{"Row", "Blame", "Failure point", "Question"}}};
  for (const RowScore* row : rows) {
    const Row& asked = report.cases[static_cast<std::size_t>(row - report.scores.rows.data())].row;
    const std::string replay = row->replay.empty()                  ? ""
                               : row->replay == name_of(row->blame) ? ", confirmed"
                                                                    : ", replay: " + row->replay;
    section.table.push_back(
        {key_of(row->id, row->fixture), name_of(row->blame) + replay,
         row->failed.contains("result") ? "no result" : replace_all(row->failure_point, "_", " "),
         report.may_quote(*row) ? text::shorten(text::single_line(asked.question), 70)
                                : "(holdout)"});
  }
  cut_short(section, most);
  return section;
}

void add_gate(const Verdict& verdict, const Report& report, std::size_t most,
              std::vector<Section>& sections) {
  Section checks{.title = "Gate", .table = {{"", "Stage", "Check", ""}}};
  for (const std::string& warning : verdict.warnings) checks.lines.push_back("Warning: " + warning);
  for (const Check& check : verdict.checks)
    checks.table.push_back({check.passed ? "pass" : "FAIL", check.stage, check.name, check.detail});
  sections.push_back(std::move(checks));
  if (!verdict.comparison) return;
  const Comparison& comparison = *verdict.comparison;
  Section shifts{
      .title = "Against the baseline",
      .lines = {fmt::format("On the {} that both runs share unchanged, by a paired sign test.",
                            counted(comparison.shared, "row"))}};
  for (const std::string& pin : comparison.changed_pins) shifts.lines.push_back("Pin " + pin);
  if (comparison.shifts.empty()) shifts.lines.emplace_back("No score changed.");
  if (!comparison.shifts.empty())
    shifts.table.push_back({"Stage", "Metric", "Before", "After", "Better", "Worse", ""});
  for (const Shift& shift : comparison.shifts) {
    shifts.table.push_back(
        {name_of(shift.metric.stage), shift.metric.name, fmt::format("{:.3f}", shift.before),
         fmt::format("{:.3f}", shift.after), std::to_string(shift.better),
         std::to_string(shift.worse),
         fmt::format("{} noise (p = {:.2g})", shift.is_beyond_noise() ? "beyond" : "within",
                     shift.p_value)});
  }
  sections.push_back(std::move(shifts));
  if (!comparison.worse.empty())
    sections.push_back(rows_section("Rows that got worse", comparison.worse, report, most));
}

}  // namespace

std::string headline_of(const Report& report) {
  const Scores& scores = report.scores;
  const std::string subject =
      counted(scores.rows.size(), scores.grading.with_fixtures ? "fixture" : "row") +
      (scores.release.empty()
           ? ""
           : ", release " + scores.release.substr(0, scores.release.find('@') + 13));
  if (report.verdict == nullptr) return "Scored " + subject;
  std::vector<std::string> failed;
  for (const Check& check : report.verdict->checks) {
    const std::string& name = check.stage.empty() ? check.name : check.stage;
    if (!check.passed && std::ranges::count(failed, name) == 0) failed.push_back(name);
  }
  return failed.empty() ? "Gate passed on " + subject
                        : fmt::format("Gate failed ({}) on {}", join(failed, ", "), subject);
}

std::vector<Section> sections_of(const Report& report, std::size_t most) {
  const Scores& scores = report.scores;
  const Breakdown breakdown(scores);
  std::vector<Section> sections;
  if (report.verdict != nullptr) add_gate(*report.verdict, report, most, sections);
  for (const Stage stage : {Stage::retrieval, Stage::assembly, Stage::generation})
    sections.push_back(stage_section(stage, breakdown.all, scores.grading));
  if (breakdown.live.rows > 0) {
    sections.push_back(class_section("Live regression and must-pass rows",
                                     {{"not in the release", breakdown.live}}, scores.grading,
                                     most));
    sections.back().is_detail = false;
  }
  for (const auto& [dimension, classes] : breakdown.classes) {
    if (classes.size() > 1 || dimension == "tag")
      sections.push_back(
          class_section("By " + replace_all(dimension, "_", " "), classes, scores.grading, most));
  }
  Section aside{.title = "Set aside"};
  if (scores.not_applicable > 0)
    aside.lines.push_back(
        fmt::format("Not applicable: {} with a planted passage, which only --fixtures tests.",
                    counted(scores.not_applicable, "row")));
  if (scores.outdated > 0)
    aside.lines.push_back(
        fmt::format("Outdated: {} of the release that the corpus no longer bears out.",
                    counted(scores.outdated, "row")));
  if (scores.failed_judgements > 0)
    aside.lines.push_back(
        fmt::format("Undecided: {} that failed.", counted(scores.failed_judgements, "judgement")));
  if (!aside.lines.empty()) sections.push_back(std::move(aside));

  std::vector<const RowScore*> failed;
  std::map<Blame, std::size_t> blamed;
  for (const RowScore& row : scores.rows) {
    if (row.blame == Blame::none) continue;
    failed.push_back(&row);
    ++blamed[row.blame];
  }
  if (failed.empty()) return sections;
  std::ranges::stable_partition(failed, &RowScore::must_pass);
  std::vector<std::string> counts;
  counts.reserve(blamed.size());
  for (const auto& [blame, count] : blamed)
    counts.push_back(fmt::format("{} {}", name_of(blame), count));
  sections.push_back(rows_section("Failed rows", failed, report, most));
  sections.back().lines.insert(sections.back().lines.begin(),
                               "By the stage to blame: " + join(counts, ", ") + ".");
  return sections;
}

}  // namespace goldsmith::scoring
