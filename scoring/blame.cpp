#include "scoring/blame.h"

#include <fmt/core.h>

#include <algorithm>

#include "scoring/metrics/stages.h"

namespace goldsmith::scoring {
namespace {

bool has_evidence(const Row& row, const Sightings& seen, std::size_t cut) {
  const auto is_within = [cut](const Sightings::Found& found) { return found.whole < cut; };
  return needs_only_one(row) ? std::ranges::any_of(seen.evidence, is_within)
                             : std::ranges::all_of(seen.evidence, is_within);
}

void fail(RowScore& score, Blame blame, const std::string& metric, const char* point,
          std::string reason) {
  score.blame = blame;
  score.failed.insert(metric);
  score.failure_point = point;
  score.reason = std::move(reason);
}

}  // namespace

std::size_t score_supply(const Row& row, const Result& result, const DocumentNames& documents,
                         const Grading& grading, RowScore& score) {
  const std::size_t cut = grading.cuts[0];
  std::optional<Sightings> retrieved;
  std::optional<Sightings> context;
  if (result.retrieved && !row.evidence.empty())
    measure_retrieval(retrieved.emplace(sight(row, *result.retrieved, documents)), grading,
                      score.values);
  if (result.context)
    measure_assembly(retrieved ? &*retrieved : nullptr,
                     context.emplace(sight(row, context_chunks(result), documents)), cut,
                     score.values);
  if (context && context->resolved == 0 && !context->grades.empty()) context.reset();

  if (row.evidence.empty() || (context && has_evidence(row, *context, kNever))) {
    // The model had all that there is.
  } else if (retrieved ? !has_evidence(row, *retrieved, kNever) : context.has_value()) {
    fail(score, Blame::retrieval, "context_recall", "missed_top_ranks",
         retrieved ? "Its evidence was never fetched."
                   : "Its evidence is not in the context, and no retrieval was recorded.");
  } else if (retrieved && !has_evidence(row, *retrieved, cut)) {
    fail(score, Blame::ranking, fmt::format("recall@{}", cut), "missed_top_ranks",
         fmt::format("Its evidence was fetched, but not among the first {}.", cut));
  } else if (context) {
    fail(score, Blame::assembly, "evidence_kept", "not_in_context",
         "Its evidence was retrieved, but did not reach the model whole.");
  }
  return retrieved ? retrieved->resolved : 0;
}

void add_generation(const Result& result, Grades& grades, RowScore& score) {
  score.values.merge(grades.own.values);
  score.undecided = std::move(grades.own.undecided);
  if (score.blame == Blame::none && !grades.own.failed.empty()) {
    score.blame = Blame::generation;
    score.failure_point = grades.own.failure_point;
    score.reason = grades.own.reason;
  }
  score.failed.merge(grades.own.failed);

  const auto is_right = [](const Grade& grade) {
    return grade.failed.empty() && grade.undecided.empty();
  };
  if (result.answer_from_gold && !grades.from_gold.failed.empty()) {
    score.replay = "generation";
  } else if (result.answer_from_retrieved && is_right(grades.from_retrieved)) {
    score.replay = "assembly";
  } else if (result.answer_from_gold && is_right(grades.from_gold)) {
    // With the evidence in hand, only the other passages can have misled it.
    score.replay = score.blame == Blame::ranking                          ? "ranking"
                   : score.blame == Blame::retrieval || !result.retrieved ? "retrieval"
                                                                          : "generation";
  }
  // Where the context was not recorded, generation had the blame only by default.
  if (score.blame == Blame::generation && !result.context && !score.replay.empty() &&
      score.replay != "generation") {
    score.blame = parse_name<Blame>(score.replay);
    score.failure_point = score.blame == Blame::assembly ? "not_in_context" : "missed_top_ranks";
  }
}

void score_absence(const Row& row, Recorded lacking, const Grading& grading,
                   const std::string& reason, RowScore& score) {
  const bool lacks_evidence = lacking.retrieval && !row.evidence.empty();
  if (lacks_evidence) measure_retrieval(sight(row, {}, {}), grading, score.values);
  if (lacking.answers && (row.expect != Expect::answer || !row.answer.empty()))
    score.values[metric_for(row.expect)] = 0;
  if (lacking.answers && row.expect == Expect::answer && !row.answer.empty())
    score.values["completeness"] = 0;
  if (lacking.answers && !row.assertions.empty()) score.values["assertions"] = 0;
  score.failed.insert("result");
  if (score.blame == Blame::none)
    fail(score, lacks_evidence ? Blame::retrieval : Blame::generation, "result", "", reason);
}

}  // namespace goldsmith::scoring
