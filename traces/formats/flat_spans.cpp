// Spans with plain attributes: Phoenix's exports, the Python SDK's console output, and dumps like
// them.
#include "base/strings.h"
#include "text/values.h"
#include "traces/attributes.h"
#include "traces/formats.h"
#include "traces/payloads.h"

namespace goldsmith::traces {
namespace {

using text::as_text;
using text::member;

std::string id_in(const Json& record, std::string_view names) {
  const Json& own = member(record, names);
  const std::string id =
      ascii_lower(as_text(own.is_null() ? member(member(record, "context"), names) : own));
  return id.starts_with("0x") ? id.substr(2) : id;
}

bool is_annotation(const Json& record) {
  return record.contains("annotator_kind") &&
         !member(record, "span_id context.span_id trace_id").is_null();
}

void read_annotation(const Json& record, Spans& spans) {
  Span& span = spans.emplace_back(
      Span{.parent = id_in(record, "span_id context.span_id trace_id"), .role = Role::judge});
  Attributes fields(record);
  const std::string name = fields.take_text("annotation_name name");
  span.add_score(name, fields.take("result.score score"),
                 fields.take("result.explanation explanation"));
  span.add_score(name, fields.take("result.label label"));
}

void read(Json& record, Spans& spans) {
  if (is_annotation(record)) {
    read_annotation(record, spans);
    return;
  }
  Span span{.trace = id_in(record, "context.trace_id trace_id traceId"),
            .id = id_in(record, "context.span_id span_id spanId"),
            .parent = id_in(record, "parent_id parent_span_id parentSpanId"),
            .name = as_text(member(record, "name")),
            .role = role_named(as_text(member(record, "span_kind"))),
            .start = time_in(member(record, "start_time startTime"))};
  Json all = *Opened(member(record, "attributes"));
  if (!all.is_object()) all = Json::object();
  constexpr std::string_view kColumn = "attributes.";
  for (const auto& [key, value] : record.get_ref<const Json::object_t&>()) {
    if (key.starts_with(kColumn) && !value.is_null()) all[key.substr(kColumn.size())] = value;
  }
  read_attributes(Attributes(all), span);
  span.add_details("", member(member(record, "resource"), "attributes"));
  for (const Json& event : items_of(member(record, "events span_events")))
    read_event(as_text(member(event, "name")), Attributes(member(event, "attributes")), span);
  Attributes outcome(Json{{"status", member(record, "status status_code")}});
  if (ascii_lower(outcome.take_text("status status.status_code status.code")).ends_with("error")) {
    span.add(Part::error, as_text(member(record, "status_message")) +
                              outcome.take_text("status.description status.message"));
    span.add(Part::error, "error");
  }
  spans.push_back(std::move(span));
}

bool recognises(const Json& record) {
  return is_annotation(record) || record.contains("context.span_id") ||
         member(record, "context").contains("span_id") ||
         (record.contains("attributes") && !member(record, "span_id spanId").is_null());
}

}  // namespace

const Format kFlatSpans{recognises, read};

}  // namespace goldsmith::traces
