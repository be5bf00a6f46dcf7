#include "dataset/promote/diagnosis.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "scoring/blame.h"
#include "scoring/traffic/assessment.h"

namespace goldsmith::dataset {
namespace {

using scoring::Blame;

// No trace records its cut. It is as far down the ranking as the context reaches.
std::size_t cut_of(const traces::Trace& trace) {
  constexpr std::size_t kOpening = 30;
  if (!trace.retrieved) return 1;
  const std::string context = trace.context ? join(*trace.context, "\n\n") : "";
  for (std::size_t rank = trace.retrieved->size(); rank > 0; --rank) {
    if (const std::string_view text = trim((*trace.retrieved)[rank - 1].text);
        contains(context, text.substr(0, kOpening)) &&
        contains(context, text.substr(text.size() / 2, kOpening)))
      return rank;
  }
  return std::max<std::size_t>(trace.retrieved->size(), 1);
}

}  // namespace

std::vector<std::string> reasons_of(const traces::Trace& trace, const scoring::Grade& grade,
                                    const std::vector<traces::Condition>& conditions,
                                    const std::function<bool()>& is_answerable) {
  std::vector<std::string> reasons;
  if (std::ranges::any_of(trace.scores, &traces::Score::is_complaint))
    reasons.emplace_back("negative feedback");
  for (const traces::Condition& condition : conditions) {
    const auto holds = [&](const traces::Score& score) { return condition.holds_for(score); };
    const bool is_recorded =
        std::ranges::any_of(trace.scores, [&](auto& score) { return condition.names(score.name); });
    if (is_recorded ? std::ranges::any_of(trace.scores, holds)
                    : std::ranges::any_of(grade.values, [&](auto& own) {
                        return holds({own.first, fmt::format("{}", own.second)});
                      }))
      reasons.push_back(condition.text());
  }
  if (!trace.error.empty()) reasons.emplace_back("error");
  for (const std::string& grader : grade.failed) {
    if (grader != "over_refusal") reasons.push_back("grader: " + grader);
  }
  if (grade.failed.contains("over_refusal") && trace.correction.empty() && is_answerable())
    reasons.emplace_back("refusal");
  // Words cannot tell whether it agrees, but someone saw a need to write another answer.
  if (reasons.empty() && !trace.correction.empty() && grade.undecided.contains("correctness"))
    reasons.emplace_back("correction");
  return reasons;
}

std::string stage_at_fault(const traces::Trace& trace, const std::vector<Evidence>& places,
                           bool has_corpus, const DocumentNames& documents) {
  if (!trace.error.empty() && (!trace.erring_stage.empty() || !trace.answer))
    return trace.erring_stage;
  if (places.empty()) {
    const std::optional<double> coverage = scoring::question_coverage(trace);
    if (coverage >= 0.5) return "generation";
    return has_corpus ? "corpus" : coverage ? "retrieval" : "";
  }
  if (!trace.retrieved && !trace.context) return "";
  scoring::Result result{.context = trace.context};
  if (trace.retrieved) {
    result.retrieved.emplace();
    for (const traces::Passage& passage : *trace.retrieved)
      result.retrieved->push_back({passage.doc, passage.text});
  }
  // The places are guesses, so the one that got furthest decides.
  Blame furthest = Blame::retrieval;
  for (const Evidence& place : places) {
    scoring::RowScore score;
    const std::size_t judged = scoring::score_supply({.evidence = {place}}, result, documents,
                                                     {.cuts = {cut_of(trace)}}, score);
    if (judged == 0 && !result.context && !result.retrieved->empty()) return "";
    furthest = std::max(furthest, score.blame == Blame::none ? Blame::generation : score.blame);
  }
  return name_of(furthest);
}

}  // namespace goldsmith::dataset
