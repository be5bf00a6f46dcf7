// OTLP as JSON, with the liberties that real exporters take.
#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <span>

#include "base/strings.h"
#include "text/values.h"
#include "traces/attributes.h"
#include "traces/formats.h"

namespace goldsmith::traces {
namespace {

using text::as_text;
using text::member;

constexpr std::string_view kResources = "resourceSpans resource_spans batches";
constexpr std::string_view kLogs = "resourceLogs resource_logs";

// The reader owns its record, and moving the texts out of it saves a copy of the whole input.
Json& own(Json& holder, std::string_view names) { return const_cast<Json&>(member(holder, names)); }

std::span<Json> each(Json& holder, std::string_view names) {
  Json& list = own(holder, names);
  return list.is_array() ? std::span(list.get_ref<Json::array_t&>())
                         : std::span(&list, list.is_object() ? 1 : 0);
}

// In lower-case hexadecimal, which some exporters write as base64.
std::string id_in(const Json& value) {
  const std::string id = as_text(value);
  if (!id.ends_with('=') || (id.size() != 24 && id.size() != 12)) return ascii_lower(id);
  std::array<unsigned char, 18> bytes{};
  EVP_DecodeBlock(bytes.data(), reinterpret_cast<const unsigned char*>(id.data()),
                  static_cast<int>(id.size()));
  return fmt::format("{:02x}",
                     fmt::join(bytes.begin(), bytes.begin() + (id.size() == 24 ? 16 : 8), ""));
}

Json plain(Json& any) {
  if (!any.is_object() || any.empty()) return any.is_string() ? any : Json();
  auto& [type, value] = any.get_ref<Json::object_t&>().front();
  if (!value.is_object()) return std::move(value);
  Json result = type.starts_with("array") ? Json::array() : Json::object();
  for (Json& item : each(value, "values")) {
    if (result.is_array()) {
      result.push_back(plain(item));
    } else {
      result[as_text(member(item, "key"))] = plain(own(item, "value"));
    }
  }
  return result;
}

Attributes attributes_of(Json& holder, Attributes attributes = {}) {
  for (Json& pair : each(holder, "attributes"))
    attributes.set(as_text(member(pair, "key")), plain(own(pair, "value")));
  return attributes;
}

void read_span(Json& given, const Span& resource, Spans& spans) {
  Span span{.trace = id_in(member(given, "traceId trace_id")),
            .id = id_in(member(given, "spanId span_id")),
            .parent = id_in(member(given, "parentSpanId parent_span_id")),
            .name = as_text(member(given, "name")),
            .start = time_in(member(given, "startTimeUnixNano start_time_unix_nano"))};
  read_attributes(attributes_of(given), span);
  for (Json& event : each(given, "events"))
    read_event(as_text(member(event, "name")), attributes_of(event), span);
  const Json& status = member(given, "status");
  if (one_of(as_text(member(status, "code")), "2 STATUS_CODE_ERROR")) {
    span.add(Part::error, as_text(member(status, "message")));
    span.add(Part::error, "error");
  }
  // Later feedback travels on a span of its own, linked to its target.
  if (const auto links = each(given, "links");
      links.size() == 1 &&
      (span.find(Part::score) != nullptr || span.find(Part::feedback) != nullptr) &&
      span.find(Part::said) == nullptr) {
    span.trace = id_in(member(links[0], "traceId trace_id"));
    span.role = Role::judge;
  }
  if (!span.facts.empty())
    span.facts.insert(span.facts.end(), resource.facts.begin(), resource.facts.end());
  spans.push_back(std::move(span));
}

void read_log(Json& given, Spans& spans) {
  Span span{.trace = id_in(member(given, "traceId trace_id")),
            .id = id_in(member(given, "spanId span_id"))};
  Attributes attributes = attributes_of(given, Attributes(plain(own(given, "body"))));
  const std::string name = attributes.take_text("event.name");
  read_event(name.empty() ? as_text(member(given, "eventName event_name")) : name,
             std::move(attributes), span);
  if (!span.trace.empty() && !span.facts.empty()) spans.push_back(std::move(span));
}

bool is_bare_span(const Json& record) {
  return record.contains("start_time_unix_nano") || record.contains("startTimeUnixNano");
}

void read(Json& record, Spans& spans) {
  if (is_bare_span(record)) read_span(record, {}, spans);
  for (Json& group : each(record, kResources)) {
    Span resource;
    const Attributes attributes = attributes_of(own(group, "resource"));
    for (const auto& [key, value] : attributes.rest()) resource.add_details(key, value);
    for (Json& scope : each(group, "scopeSpans scope_spans instrumentationLibrarySpans")) {
      for (Json& span : each(scope, "spans")) read_span(span, resource, spans);
    }
  }
  for (Json& group : each(record, kLogs)) {
    for (Json& scope : each(group, "scopeLogs scope_logs")) {
      for (Json& log : each(scope, "logRecords log_records")) read_log(log, spans);
    }
  }
}

bool recognises(const Json& record) {
  return record.contains("resourceSpans") || !member(record, kResources).is_null() ||
         !member(record, kLogs).is_null() || is_bare_span(record);
}

}  // namespace

const Format kOtlp{recognises, read};

}  // namespace goldsmith::traces
