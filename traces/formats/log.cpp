// An application's own log: one record a question, or a line of feedback that names one by its id.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/hash.h"
#include "base/strings.h"
#include "text/regex.h"
#include "text/values.h"
#include "traces/formats.h"
#include "traces/payloads.h"

namespace goldsmith::traces {
namespace {

using text::as_text;
using text::member;

constexpr std::string_view kQuestion =
    "question query user_input user_query user_question user_message input messages prompt request";
constexpr std::string_view kAnswer =
    "answer response actual_output output completion reply bot_response bot_answer bot_reply "
    "assistant assistant_response ai_response model_response generated_answer";
constexpr std::string_view kRetrieved =
    "retrieved retrieved_contexts retrieved_documents retrieved_docs retrieval_context documents "
    "docs chunks sources";
constexpr std::string_view kContext = "context contexts";
constexpr std::string_view kFeedback = "feedback user_feedback thumbs vote rating";
constexpr std::string_view kCorrection =
    "expected correction expected_answer expected_output corrected_answer correct_answer reference "
    "ground_truth";
constexpr std::string_view kComment = "comment feedback_comment feedback_text";
constexpr std::string_view kTime = "timestamp time ts created_at datetime date";
constexpr std::string_view kId = "trace_id id request_id";
constexpr std::string_view kOthers = "history chat_history error scores";
constexpr std::array kColumns{kQuestion,   kAnswer,  kRetrieved, kContext, kFeedback,
                              kCorrection, kComment, kTime,      kId,      kOthers};

void read_feedback(const Json& given, Span& span) {
  const Opened feedback(given);
  if (!feedback->is_object()) {
    span.add_score("feedback", *feedback);
    return;
  }
  span.add_score("feedback",
                 member(*feedback, "score value rating thumbs vote type label sentiment"),
                 member(*feedback, "comment text reason"));
  span.add(Part::correction, as_text(member(*feedback, kCorrection)));
}

void read_scores(const Json& given, Span& span) {
  for (const Json& item : items_of(given)) {
    if (item.contains("name")) {
      span.add_score(as_text(item["name"]), member(item, "value score label"),
                     member(item, "comment"));
    } else if (item.is_object()) {
      for (const auto& [name, value] : item.get_ref<const Json::object_t&>())
        span.add_score(name, value);
    }
  }
}

// Any other column of plain numbers may be a score.
void read_other(const std::string& name, const Json& given, Span& span) {
  static const text::Regex kNumber(R"((?i)^(?:-?\d{1,6}(?:[.,]\d+)?|true|false)$)");
  const Opened value(given);
  const std::size_t before = span.facts.size();
  span.add_details(name, *value);
  static const text::Regex kFailed(R"((?i)^(?:error|fail(?:ed|ure)?|timeout|5\d\d)$)");
  if (one_of(name, "status status_code outcome") && kFailed.found_in(as_text(*value)))
    span.add(Part::error, name + " " + as_text(*value));
  if (value->is_string() && names_feedback(name)) {
    span.add_score(name, *value);
    return;
  }
  if (value->is_primitive() && span.facts.size() > before &&
      span.facts.back().part == Part::metadata && kNumber.found_in(span.facts.back().text))
    span.add_score(name, replace_all(span.facts.back().text, ",", "."));
}

void read(Json& given, Spans& spans) {
  Json record = Json::object();
  Span span{.role = Role::whole};
  for (auto& [key, value] : given.get_ref<Json::object_t&>()) {
    const std::string name = text::snake_case(key);
    if (std::ranges::none_of(kColumns, [&](auto names) { return one_of(name, names); }))
      read_other(name, value, span);
    record[name] = std::move(value);
  }
  const Json& question = member(record, kQuestion);
  const Json& answer = member(record, kAnswer);
  read_input({{"history", member(record, "history chat_history")}, {"question", question}}, span);
  span.add(Part::output, answer_in(answer).empty() ? as_text(answer) : answer_in(answer));
  // A whole conversation ends with the answer.
  if (const Opened turns(question); turns->is_array() && answer.is_null() && turns->size() > 1)
    span.add(Part::output, answer_in(*turns));
  read_documents(record.value("retrieved", Json()).is_array() ? record["retrieved"]
                                                              : member(record, kRetrieved),
                 span);
  Span context;
  read_documents(member(record, kContext), context);
  for (Fact& fact : context.facts) {
    if (fact.part == Part::document) span.add(Part::context, std::move(fact.text));
  }
  read_feedback(member(record, kFeedback), span);
  read_scores(member(record, "scores"), span);
  span.add(Part::correction, as_text(member(record, kCorrection)));
  span.add(Part::comment, as_text(member(record, kComment)));
  span.add(Part::time, as_text(member(record, kTime)));
  if (const std::string error = as_text(member(record, "error"));
      !one_of(ascii_lower(error), "false 0 no none null - n/a {}"))
    span.add(Part::error, error);
  if (record.value("answer", Json()).is_string() && answer.is_null())
    span.add(Part::error, "the answer is empty");
  // A slip is reported here, where its line is known. What is only ambiguous waits for the rest.
  if (const Fact* time = span.find(Part::time)) parse_time(time->text, DayOrder::day_first);

  span.id = as_text(member(record, kId));
  if (question.is_null()) {
    span.parent = std::exchange(span.id, "");
  } else if (!span.id.empty()) {
    // Ids may be those of conversations, or begin again in each file.
    span.trace = fmt::format("{}\n{}", span.id,
                             stable_hash(as_text(question) + as_text(member(record, kTime))));
  }
  spans.push_back(std::move(span));
}

bool recognises(const Json& record) {
  const auto has = [&](std::string_view names) {
    return std::ranges::any_of(record.get_ref<const Json::object_t&>(), [&](auto& field) {
      return one_of(text::snake_case(field.first), names);
    });
  };
  return has(kQuestion) || (has(kId) && (has(kFeedback) || has(kCorrection) || has("scores")));
}

}  // namespace

const Format kLog{recognises, read};

}  // namespace goldsmith::traces
