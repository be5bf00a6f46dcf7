#include "traces/formats.h"

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/strings.h"
#include "text/values.h"
#include "traces/payloads.h"

namespace goldsmith::traces {
namespace {

// In the order in which they are tried.
constexpr std::array kFormats{&kOtlp,     &kTruLens,   &kLangSmith, &kBraintrust,
                              &kLangfuse, &kFlatSpans, &kLog};

const Format* format_of(const Json& record) {
  const auto* found = std::ranges::find_if(
      kFormats, [&](const Format* format) { return format->recognises(record); });
  return found == kFormats.end() ? nullptr : *found;
}

}  // namespace

void read_record(Json& record, Spans& spans) {
  if (record.is_array()) {
    for (Json& item : record) read_record(item, spans);
    return;
  }
  if (!record.is_object()) throw InputError("expected a JSON object");
  if (const Format* format = format_of(record)) {
    format->read(record, spans);
    return;
  }
  bool is_envelope = false;
  for (const char* key :
       {"data", "runs", "items", "post", "patch", "events", "spans", "traces", "logs"}) {
    if (const auto inner = record.find(key); inner != record.end() && inner->is_structured()) {
      read_record(*inner, spans);
      is_envelope = true;
    }
  }
  // A collector may write metrics to the same file.
  if (!is_envelope && !record.empty() && !record.contains("resourceMetrics"))
    throw InputError("it is neither a span of a known tool nor a log record with a 'question'");
}

bool is_header(const text::Cells& cells) {
  Json record = Json::object();
  for (const std::string& name : cells) record[name] = "x";
  return format_of(record) != nullptr;
}

std::optional<Time> time_in(const Json& value) {
  if (text::is_blank(value) || value == 0 || value == "0") return std::nullopt;
  return parse_time(text::as_text(value));
}

Json items_of(const Json& value) {
  const Opened list(value);
  return list->is_array() ? *list : list->is_object() ? Json::array({*list}) : Json::array();
}

}  // namespace goldsmith::traces
