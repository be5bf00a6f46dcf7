#include "scoring/score.h"

#include <algorithm>
#include <filesystem>

#include "base/error.h"
#include "base/hash.h"
#include "base/parallel.h"
#include "scoring/metrics/stages.h"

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

// Returns how many retrieved chunks could be judged.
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

std::optional<std::vector<std::string>> retrieved_texts(const Result& result, std::size_t cut) {
  if (!result.retrieved) return std::nullopt;
  std::vector<std::string> texts;
  for (const Retrieved& chunk : *result.retrieved) {
    if (texts.size() < cut && !chunk.text.empty()) texts.push_back(chunk.text);
  }
  return texts.empty() ? std::nullopt : std::optional(std::move(texts));
}

struct Grades {
  Grade own;
  Grade from_retrieved;
  Grade from_gold;
};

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

// It fails each stage that the other rows have recorded, or a crash would raise the averages.
void score_absence(const Row& row, const Result* result, bool has_retrieval, bool has_answers,
                   const Grading& grading, RowScore& score) {
  const bool lacks_evidence = has_retrieval && !row.evidence.empty();
  if (lacks_evidence) measure_retrieval(sight(row, {}, {}), grading, score.values);
  if (has_answers && (row.expect != Expect::answer || !row.answer.empty()))
    score.values[metric_for(row.expect)] = 0;
  if (has_answers && row.expect == Expect::answer && !row.answer.empty())
    score.values["completeness"] = 0;
  if (has_answers && !row.assertions.empty()) score.values["assertions"] = 0;
  fail(score, lacks_evidence ? Blame::retrieval : Blame::generation, "result", "",
       result == nullptr ? "It has no result." : "The application failed: " + result->error);
}

}  // namespace

Scores score(std::span<const Case> cases, std::span<const Result* const> results,
             const DocumentNames& documents, const Grading& grading, Judge* judge) {
  const auto is_there = [](const Result* result) {
    return result != nullptr && result->error.empty();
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
        score_absence(row, results[i], has_retrieval, has_answers, grading, score);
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
    if (has_answers && !results[i]->answer) {
      RowScore absent;
      score_absence(row, nullptr, false, true, grading, absent);
      score.failed.insert("result");
      if (score.blame == Blame::none)
        fail(score, Blame::generation, "result", "", "It has no answer.");
      score.values.merge(absent.values);
    }
  });
  scores.missing = static_cast<std::size_t>(std::ranges::count_if(
      scores.rows, [](const RowScore& row) { return row.failed.contains("result"); }));

  for (std::size_t i = 0; i < cases.size() && has_retrieval && std::ranges::max(resolved) == 0;
       ++i) {
    if (!is_there(results[i]) || cases[i].row.evidence.empty() ||
        results[i]->retrieved.value_or(std::vector<Retrieved>{}).empty())
      continue;
    throw InputError(
        "no retrieved item can be matched to the evidence: '{}' is not a document's id or alias, "
        "such as '{}'. Record each item's text and doc, or add aliases in sources/.",
        results[i]->retrieved.value_or(std::vector<Retrieved>{})[0].doc,
        cases[i].row.evidence[0].doc);
  }
  return scores;
}

}  // namespace goldsmith::scoring
