#include "dataset/promote/drafter.h"

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"
#include "dataset/promote/diagnosis.h"
#include "dataset/promote/repeats.h"
#include "text/language.h"
#include "text/quote_finder.h"
#include "text/unicode.h"

namespace goldsmith::dataset {
namespace {

using traces::Trace;

constexpr std::size_t kMostSuggestions = 3;
constexpr std::size_t kPassagesForAModel = 6;
constexpr std::size_t kMostTracesNoted = 3;
constexpr std::size_t kLongestNote = 300;

void take_correction(const Trace& trace, bool has_failed, Row& row) {
  const bool is_the_failure =
      has_failed && text::skeleton(trace.correction) == text::skeleton(trace.answer.value_or(""));
  if (trace.correction.empty() || is_the_failure) return;
  row.status = Status::draft;
  if (scoring::grade_by_words({Row{}, trace.correction}).failed.contains("over_refusal")) {
    row.kind = Kind::unanswerable;
    row.expect = Expect::refuse;
  } else {
    row.answer = trace.correction;
  }
}

std::string note_of(const Trace& trace, const Candidate::Asking& asking) {
  std::vector<std::string> parts{trace.comment.empty() ? "" : "The user said: " + trace.comment,
                                 trace.error.empty() ? "" : "Error: " + trace.error, asking.detail};
  std::erase(parts, "");
  for (std::string& part : parts) part = text::shorten(text::single_line(part), kLongestNote);
  return join(parts, " ");
}

}  // namespace

std::vector<Evidence> Drafter::propose(const std::string& answer, Row& row) const {
  const std::string query =
      query_of(row.question, row.history) + " " + traces::without_placeholders(answer);
  const std::vector<generator::Lead> leads = leads_.find(query, kMostSuggestions);
  std::vector<Evidence> likeliest;
  for (const generator::Lead& lead : leads) {
    if (lead.coverage < std::max(kBearsOn, leads[0].coverage - 0.2)) break;
    row.topic = topics_.name_of(leads[0].passage);
    const Evidence& place = (row.expect == Expect::refuse ? row.distractors : row.suggestions)
                                .emplace_back(leads_.evidence_of(lead));
    if (lead.coverage == leads[0].coverage) likeliest.push_back(place);
  }
  return likeliest;
}

Row Drafter::row_of(const Candidate& candidate) const {
  Row row{.status = Status::needs_label,
          .provenance = {.source = Source::promoted, .count = candidate.askings.size()}};
  std::vector<Evidence> places;
  for (const Candidate::Asking& asking :
       std::span(candidate.askings).first(std::min(candidate.askings.size(), kMostTracesNoted))) {
    const Trace recorded = production_.assessment().recall(asking.trace);
    const Trace trace = for_a_row(recorded, production_.redactor());
    if (row.question.empty()) {
      row.question = trace.question;
      row.history = trace.history;
      take_correction(trace, candidate.has_failed(), row);
      places = propose(row.answer, row);
      // An answer that garbles a passage shows which one, where the question has other words.
      if (places.empty() && contains(asking.reason, "faithfulness"))
        places = propose(trace.answer.value_or(""), row);
      if (const std::string language =
              text::detect_language(traces::without_placeholders(row.question));
          language != "und")
        row.language = language;
      if (!trace.metadata.empty()) row.metadata = Json(trace.metadata).dump();
      if (candidate.has_failed()) {
        row.tags = {"regression"};
        row.failed_answer = trace.answer.value_or("");
        row.note = note_of(trace, asking);
      }
    }
    const bool has_failed = !asking.reason.empty();
    row.provenance.traces.push_back(
        {trace.id, trace.time ? traces::to_rfc3339(*trace.time) : "",
         has_failed ? asking.reason : "traffic",
         !has_failed ? ""
         : row.expect == Expect::refuse
             ? "generation"
             : stage_at_fault(recorded, places, !production_.documents().empty(), names_),
         trace.config});
  }
  return row;
}

generator::Unlabelled Drafter::unlabelled(Row& row) const {
  std::string question;
  for (const Turn& turn : row.history)
    question +=
        fmt::format("({} said earlier: {}) ", turn.role, text::shorten(turn.content, kLongestNote));
  return {&row, question + row.question,
          leads_.find(query_of(row.question, row.history), kPassagesForAModel)};
}

}  // namespace goldsmith::dataset
