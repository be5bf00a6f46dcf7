// Langfuse's traces, observations and scores: downloads, exports, and both generations of its API.
#include "base/strings.h"
#include "text/values.h"
#include "traces/formats.h"
#include "traces/payloads.h"

namespace goldsmith::traces {
namespace {

using text::as_text;
using text::member;

bool has(const Json& record, std::string_view names) { return !member(record, names).is_null(); }

bool is_score(const Json& record) {
  return has(record, "dataType data_type") && record.contains("name");
}

bool is_observation(const Json& record) {
  return has(record, "traceId trace_id") && record.contains("type") &&
         has(record, "startTime start_time") && !record.contains("attributes");
}

bool is_trace(const Json& record) {
  return record.contains("id") && (record.contains("observations") ||
                                   record.contains("bookmarked") || record.contains("htmlPath"));
}

void read_score(const Json& record, Span& span) {
  const Json& label = member(record, "stringValue string_value");
  const Json& value = label.is_null() ? member(record, "value") : label;
  if (member(record, "dataType data_type") == "CORRECTION") {
    span.add(Part::correction, answer_in(value));
  } else {
    span.add_score(as_text(member(record, "name")), value, member(record, "comment"));
  }
}

void read_body(const Json& record, Span& span) {
  read_input(member(record, "input"), span);
  read_output(member(record, "output"), span);
  span.add_details("metadata", *Opened(member(record, "metadata")));
  for (const char* key : {"userId", "user_id", "sessionId", "session_id", "release", "version",
                          "environment", "model", "providedModelName", "provided_model_name",
                          "promptName", "promptVersion", "prompt_name", "prompt_version"})
    span.add_details(key, member(record, key));
}

void read_observation(const Json& record, const std::string& trace, Spans& spans) {
  Span span{.trace = trace,
            .id = as_text(member(record, "id")),
            .parent = as_text(member(record, "parentObservationId parent_observation_id")),
            .name = as_text(member(record, "name")),
            .role = role_named(as_text(member(record, "type"))),
            .start = time_in(member(record, "startTime start_time"))};
  read_body(record, span);
  if (member(record, "level") == "ERROR") {
    span.add(Part::error, as_text(member(record, "statusMessage status_message")));
    span.add(Part::error, "error");
  }
  spans.push_back(std::move(span));
}

void read_trace(const Json& record, const Json& observations, Spans& spans) {
  const std::string id = as_text(member(record, "id"));
  Span span{.trace = id,
            .id = id + " whole",
            .role = Role::whole,
            .start = time_in(member(record, "timestamp"))};
  read_body(record, span);
  // The list of traces has only the ids of scores and observations.
  for (const Json& score : items_of(member(record, "scores"))) {
    if (score.is_object()) read_score(score, span);
  }
  // The table export has a column for each score.
  for (const auto& [name, column] : record.get_ref<const Json::object_t&>()) {
    if (one_of(name, "tags scores observations comments input output metadata")) continue;
    for (const Json& value : items_of(column)) {
      if (value.is_primitive()) span.add_score(name, value);
    }
  }
  spans.push_back(std::move(span));
  for (const Json& observation : items_of(observations)) {
    if (observation.is_object()) read_observation(observation, id, spans);
  }
}

void read(Json& record, Spans& spans) {
  const std::string trace = as_text(member(record, "traceId trace_id"));
  if (is_score(record)) {
    const Json& subject = member(record, "subject");
    read_score(record,
               spans.emplace_back(Span{
                   .parent = subject.is_null() ? trace : as_text(member(subject, "traceId id")),
                   .role = Role::judge}));
  } else if (is_observation(record)) {
    read_observation(record, trace, spans);
  } else if (const Json& inner = member(record, "trace"); inner.is_object()) {
    read_trace(inner, member(has(record, "observations") ? record : inner, "observations"), spans);
  } else {
    read_trace(record, member(record, "observations"), spans);
  }
}

bool recognises(const Json& record) {
  return is_score(record) || is_observation(record) || is_trace(record) ||
         is_trace(member(record, "trace")) ||
         (record.contains("trace") && record.contains("observations"));
}

}  // namespace

const Format kLangfuse{recognises, read};

}  // namespace goldsmith::traces
