#include "cli/promote_report.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "cli/output.h"
#include "cli/row_report.h"
#include "text/unicode.h"

namespace goldsmith::cli {
namespace {

constexpr std::size_t kMostListed = 20;

std::string summary_of(const Row& row, bool is_hidden) {
  const TraceNote& trace = row.provenance.traces[0];
  return fmt::format("{:>4}×  {}  ({}{})", row.provenance.count,
                     is_hidden ? "(holdout)" : text::shorten(text::single_line(row.question), 70),
                     trace.reason, trace.stage.empty() ? "" : "; likely " + trace.stage);
}

template <typename Item, typename Line>
void print_list(std::string_view title, const std::vector<Item>& items, Line line) {
  if (!items.empty()) print("\n{}", title);
  for (std::size_t i = 0; i < std::min(items.size(), kMostListed); ++i)
    print("  {}", line(items[i]));
  if (items.size() > kMostListed)
    print("  and {} more; --json lists them", items.size() - kMostListed);
}

}  // namespace

void print_candidate(const Row& row, std::size_t number, std::size_t count) {
  print("\nRow {} of {}: {}, {}, {}", number + 1, count, row.id, name_of(row.status),
        row.holdout ? "holdout" : "tuning");
  print_row(row);
}

Json trace_json(const traces::Trace& trace) {
  Json json{{"id", trace.id},
            {"timestamp", trace.time ? Json(traces::to_rfc3339(*trace.time)) : Json()},
            {"question", trace.question}};
  for (const Turn& turn : trace.history)
    json["history"].push_back({{"role", turn.role}, {"content", turn.content}});
  if (trace.retrieved) {
    json["retrieved"] = Json::array();
    for (const traces::Passage& passage : *trace.retrieved)
      json["retrieved"].push_back({{"doc", passage.doc}, {"text", passage.text}});
  }
  if (trace.context) json["context"] = *trace.context;
  if (trace.answer) json["answer"] = *trace.answer;
  for (const auto& [name, value] : {std::pair{"expected", &trace.correction},
                                    {"comment", &trace.comment},
                                    {"error", &trace.error}}) {
    if (!value->empty()) json[name] = *value;
  }
  for (const traces::Score& score : trace.scores)
    json["scores"].push_back({{"name", score.name}, {"value", score.value}});
  if (!trace.config.empty()) json["config"] = trace.config;
  if (!trace.metadata.empty()) json["metadata"] = trace.metadata;
  return json;
}

void PromoteReport::print_all() const {
  if (is_preview) {
    for (std::size_t i = 0; i < rows.size(); ++i) print_candidate(rows[i], i, rows.size());
  } else if (!were_shown) {
    print_list("New rows", rows,
               [&](const Row& row) { return row.id + summary_of(row, hides(row)); });
  }
  print_list("Failures that a row covers already", plan.recurrences,
             [&](const dataset::Recurrence& again) {
               return fmt::format(
                   "{}{}  {}", again.id, summary_of(again.failure, again.holdout && !reveal),
                   again.is_same_trace
                       ? "promoted before"
                       : fmt::format("recurrence; the row is {}", name_of(again.status)));
             });
  print_list(fmt::format("Topics that people ask about and the dataset lacks (of {})",
                         counted(plan.gaps.questions, "question")),
             plan.gaps.in_dataset, [](const dataset::Gaps::Topic& topic) {
               return fmt::format("{:>4}×  {} ({})", topic.asked, topic.name,
                                  counted(topic.rows, "row"));
             });
  print_list(fmt::format("Subjects that people ask about and the corpus lacks (of {})",
                         counted(plan.gaps.questions, "question")),
             plan.gaps.in_corpus, [](const dataset::Gaps::Subject& subject) {
               return fmt::format("{:>4}×  {}, as in: {}", subject.asked, subject.words,
                                  text::shorten(subject.example, 70));
             });

  print("\nRead {}: {} failed. {} {}{}.", counted(plan.traces, "trace"), plan.failures,
        is_preview ? "Would add" : "Added", counted(rows.size(), "row"),
        plan.beyond_limit > 0 ? fmt::format(", with {} more past --limit", plan.beyond_limit) : "");
  if (is_preview && !rows.empty()) {
    print_line(
        "Nothing was committed. Run this at a terminal to choose rows, or with --yes to take them "
        "all.");
    return;
  }
  print_commit(commit);
  if (const auto unlabelled = std::ranges::count(rows, Status::needs_label, &Row::status);
      unlabelled > 0)
    print("{} still to label: goldsmith list --status needs_label",
          counted(static_cast<std::size_t>(unlabelled), "row"));
}

Json PromoteReport::json() const {
  Json json{{"commit", commit_json(commit)},     {"traces", plan.traces},
            {"failures", plan.failures},         {"added", commit.empty() ? 0 : rows.size()},
            {"beyond_limit", plan.beyond_limit}, {"ignored_scores", plan.ignored_scores}};
  for (const char* list : {"rows", "recurrences", "dataset_lacks", "corpus_lacks"})
    json[list] = Json::array();
  for (const Row& row : rows)
    json["rows"].push_back(hides(row) ? Json{{"id", row.id}, {"holdout", true}} : Json(row));
  for (const dataset::Recurrence& again : plan.recurrences) {
    const Provenance& seen = again.failure.provenance;
    json["recurrences"].push_back({{"id", again.id},
                                   {"holdout", again.holdout},
                                   {"status", name_of(again.status)},
                                   {"count", seen.count},
                                   {"reason", seen.traces[0].reason},
                                   {"stage", seen.traces[0].stage},
                                   {"promoted_before", again.is_same_trace}});
    if (reveal || !again.holdout) json["recurrences"].back()["question"] = again.failure.question;
  }
  for (const auto& [name, asked, have] : plan.gaps.in_dataset)
    json["dataset_lacks"].push_back({{"topic", name}, {"asked", asked}, {"rows", have}});
  for (const auto& [words, asked, example] : plan.gaps.in_corpus)
    json["corpus_lacks"].push_back({{"words", words}, {"asked", asked}, {"example", example}});
  return json;
}

}  // namespace goldsmith::cli
