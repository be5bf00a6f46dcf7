#include "dataset/promote/candidates.h"

#include <algorithm>
#include <mutex>

#include "base/error.h"
#include "base/strings.h"
#include "dataset/promote/diagnosis.h"
#include "dataset/promote/repeats.h"

namespace goldsmith::dataset {
namespace {

using traces::Trace;

constexpr std::size_t kQueriesSampled = 2000;

void put_in_order(std::vector<Candidate>& candidates) {
  for (Candidate& candidate : candidates) {
    std::ranges::sort(candidate.askings, std::greater{}, [](const Candidate::Asking& asking) {
      return std::tuple(!asking.reason.empty(), asking.has_correction, asking.is_plain,
                        asking.trace);
    });
  }
  std::ranges::sort(candidates, std::greater{}, [](const Candidate& candidate) {
    return std::tuple(candidate.has_failed(), candidate.askings.size(),
                      ~candidate.askings[0].trace);
  });
}

}  // namespace

Trace for_a_row(Trace trace, const traces::Redactor& redactor) {
  trace.retrieved.reset();
  trace.context.reset();
  redactor.redact(trace);
  if (trace.history.empty() && !trace.earlier.empty() && may_follow_up(trace.question))
    trace.history = trace.earlier;
  return trace;
}

Survey survey(Production& production, const generator::Leads& leads, bool all, Reporter& reporter) {
  Survey found;
  std::mutex mutex;
  std::unordered_map<std::uint64_t, std::size_t> by_gist;
  std::map<std::size_t, std::string> queries;
  std::set<std::string> met;
  const std::size_t stride = (production.size() / kQueriesSampled) + 1;
  production.assessment().run(
      [&](std::size_t number, const Trace& trace, const scoring::Grade& grade) {
        // Most traces are fine, and need no redaction.
        std::optional<Trace> safe;
        const auto redacted = [&]() -> const Trace& {
          return safe ? *safe
                      : safe.emplace(for_a_row(production.assessment().recall(number),
                                               production.redactor()));
        };
        const auto query = [&] { return query_of(redacted().question, redacted().history); };
        const std::string reason =
            join(reasons_of(trace, grade, production.conditions(),
                            [&] {
                              const std::vector<generator::Lead> best = leads.find(query(), 1);
                              return production.documents().empty()
                                         ? scoring::question_coverage(trace) >= kAnswers
                                         : !best.empty() && best[0].coverage >= kAnswers;
                            }),
                 ", ");
        const bool is_taken = all || !reason.empty();
        const std::uint64_t gist = is_taken ? gist_of(redacted().question, redacted().history) : 0;
        std::string sampled =
            number % stride == 0 && !production.documents().empty() ? query() : "";
        std::set<std::string> named;
        for (const traces::Condition& condition : production.conditions()) {
          if (std::ranges::any_of(trace.scores,
                                  [&](auto& score) { return condition.names(score.name); }) ||
              std::ranges::any_of(grade.values,
                                  [&](auto& own) { return condition.names(own.first); }))
            named.insert(condition.text());
        }

        const std::scoped_lock lock(mutex);
        ++found.traces;
        found.failures += reason.empty() ? 0 : 1;
        met.merge(named);
        if (!sampled.empty()) queries[number] = std::move(sampled);
        if (!is_taken) return;
        const auto [place, is_new] = by_gist.emplace(gist, found.candidates.size());
        if (is_new) found.candidates.push_back({gist});
        found.candidates[place->second].askings.push_back(
            {number, reason, contains(reason, "grader") ? grade.reason : "",
             !trace.correction.empty(), !contains(safe->question, "[")});
      },
      reporter);
  found.ignored_scores = production.account(reporter);
  for (const traces::Condition& condition : production.conditions()) {
    if (!met.contains(condition.text()) && found.traces > 0)
      reporter.note(
          fmt::format("--fail-when {}: no trace has a score of that name.", condition.text()));
  }
  put_in_order(found.candidates);
  for (auto& entry : queries) found.queries.push_back(std::move(entry.second));
  return found;
}

}  // namespace goldsmith::dataset
