#include "scoring/score.h"

#include <algorithm>
#include <filesystem>

#include "base/error.h"
#include "base/hash.h"
#include "base/parallel.h"
#include "scoring/blame.h"

namespace goldsmith::scoring {
namespace {

// Raise it with any change that moves a score, so that old baselines are refused.
constexpr int kMetricsVersion = 1;

std::string describe(const Grading& grading) {
  std::string text = fmt::format(
      "metrics {}, cut {}, grade {}, {}", kMetricsVersion, grading.cuts[0], grading.min_grade,
      grading.judge.empty() ? "lexical" : grading.judge + " with prompts " + Judge::version());
  for (const Rubric& rubric : grading.rubrics)
    text += fmt::format(", {} {}", rubric.name, sha256(rubric.text).substr(0, 8));
  return text + (grading.with_fixtures ? ", fixtures" : "");
}

RowScore labelled(const Case& tested) {
  const Row& row = tested.row;
  std::vector<std::string> labels{row.question, name_of(row.expect), row.answer};
  for (const Turn& turn : row.history) labels.push_back(turn.content);
  for (const Evidence& place : row.evidence)
    labels.push_back(place.quote.empty() ? place.doc + std::to_string(place.grade.value_or(1))
                                         : place.quote);
  for (const Assertion& assertion : row.assertions)
    labels.push_back(name_of(assertion.type) + assertion.value);
  labels.insert(labels.end(), tested.contexts.begin(), tested.contexts.end());

  RowScore score{
      row.id,      tested.fixture, fmt::format("{:016x}", stable_hash(join(labels, "\x1f"))),
      row.holdout, row.must_pass,  tested.is_live_extra};
  const auto add = [&](const char* dimension, std::string value) {
    if (!value.empty()) score.classes.emplace_back(dimension, std::move(value));
  };
  add("kind", name_of(row.kind));
  add("topic", row.topic);
  for (const std::string& tag : row.tags) add("tag", tag);
  if (const Evidence* source = source_of(row)) {
    const std::string type(
        trim(ascii_lower(std::filesystem::path(source->doc).extension().string()), "."));
    if (std::ranges::all_of(type, is_letter)) add("document_type", type);
  }
  if (row.overlap)
    add("overlap", *row.overlap < 0.4 ? "low" : *row.overlap < 0.7 ? "middle" : "high");
  add("fixture", tested.fixture);
  return score;
}

template <typename Visit>
void for_each_answer(const Case& tested, const Result& result, std::size_t cut, Grades& grades,
                     Visit visit) {
  if (result.answer) {
    visit(Answer{tested.row, *result.answer,
                 !tested.fixture.empty() ? tested.contexts
                 : result.context        ? result.context
                                         : retrieved_texts(result, cut)},
          grades.own);
  }
  if (result.answer_from_retrieved)
    visit(Answer{tested.row, *result.answer_from_retrieved, retrieved_texts(result, cut)},
          grades.from_retrieved);
  if (result.answer_from_gold)
    visit(Answer{tested.row, *result.answer_from_gold}, grades.from_gold);
}

// Where no retrieved item could be judged, a zero would blame the retriever for a slip in the ids.
void require_nothing_retrieved(std::span<const Case> cases,
                               std::span<const Result* const> results) {
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (results[i] == nullptr || cases[i].row.evidence.empty() || !results[i]->error.empty())
      continue;
    for (const Retrieved& item : results[i]->retrieved.value_or(std::vector<Retrieved>{})) {
      throw InputError(
          "no retrieved item can be matched to the evidence: '{}' is not a document's id or alias, "
          "such as '{}'. Record each item's text and doc, or add aliases in sources/.",
          item.doc, cases[i].row.evidence[0].doc);
    }
  }
}

}  // namespace

Scores score(std::span<const Case> cases, std::span<const Result* const> results,
             const DocumentNames& documents, const Grading& grading, Judge* judge) {
  const auto is_there = [](const Result* result) {
    return result != nullptr && result->error.empty() &&
           (result->retrieved || result->context || result->answer);
  };
  const bool has_retrieval = !grading.with_fixtures && std::ranges::any_of(results, [&](auto* r) {
    return is_there(r) && r->retrieved;
  });
  const bool has_answers =
      std::ranges::any_of(results, [&](auto* r) { return is_there(r) && r->answer; });
  Scores scores{.grading = grading,
                .graders = describe(grading),
                .rows = std::vector<RowScore>(cases.size())};
  std::vector<Grades> grades(cases.size());
  std::vector<std::size_t> resolved(cases.size());
  for (std::size_t i = 0; judge != nullptr && i < cases.size(); ++i) {
    if (is_there(results[i]))
      for_each_answer(cases[i], *results[i], grading.cuts[0], grades[i],
                      [&](const Answer& answer, Grade& grade) { judge->ask(answer, grade); });
  }
  if (judge != nullptr) scores.failed_judgements = judge->finish();

  parallel_for(cases.size(), [&](std::size_t i) {
    const Row& row = cases[i].row;
    RowScore& score = scores.rows[i] = labelled(cases[i]);
    if (!is_there(results[i])) {
      // A run of retrieval alone has nothing to say of a row without evidence.
      if (has_answers || !has_retrieval || !row.evidence.empty())
        score_absence(row, {has_retrieval, has_answers}, grading,
                      results[i] == nullptr || results[i]->error.empty()
                          ? "It has no result."
                          : "The application failed: " + results[i]->error,
                      score);
      return;
    }
    if (cases[i].fixture.empty())
      resolved[i] = score_supply(row, *results[i], documents, grading, score);
    for_each_answer(cases[i], *results[i], grading.cuts[0], grades[i],
                    [&](const Answer& answer, Grade& grade) {
                      if (judge == nullptr) grade = grade_by_words(answer);
                      check_assertions(answer, grade);
                    });
    add_generation(*results[i], grades[i], score);
    if (has_answers && !results[i]->answer)
      score_absence(row, {.answers = true}, grading, "It has no answer.", score);
    // Not zero, since it may only be unrecorded. But the gate must see how many rows lack it.
    for (const Metric& metric : has_retrieval && !results[i]->retrieved && !row.evidence.empty()
                                    ? metrics_of(grading)
                                    : std::vector<Metric>{}) {
      if (metric.stage == Stage::retrieval) score.undecided.insert(metric.name);
    }
  });
  scores.missing = static_cast<std::size_t>(std::ranges::count_if(
      scores.rows, [](const RowScore& row) { return row.failed.contains("result"); }));

  if (has_retrieval && std::ranges::max(resolved) == 0) require_nothing_retrieved(cases, results);
  return scores;
}

}  // namespace goldsmith::scoring
