// The rows of TruLens's table of events.
#include "text/values.h"
#include "traces/attributes.h"
#include "traces/formats.h"
#include "traces/payloads.h"

namespace goldsmith::traces {
namespace {

using text::as_text;
using text::member;

void read(Json& record, Spans& spans) {
  const Opened ids(member(record, "trace"));
  const Opened about(member(record, "record"));
  Span span{.trace = as_text(member(*ids, "trace_id")),
            .id = as_text(member(*ids, "span_id")),
            .parent = as_text(member(*ids, "parent_id")),
            .name = as_text(member(*about, "name")),
            .start = time_in(member(record, "start_timestamp timestamp"))};
  read_attributes(Attributes(member(record, "record_attributes")), span);
  span.add_details("", *Opened(member(record, "resource_attributes")));
  if (member(*about, "status") == "STATUS_CODE_ERROR") span.add(Part::error, "error");
  spans.push_back(std::move(span));
}

}  // namespace

const Format kTruLens{[](const Json& record) { return record.contains("record_attributes"); },
                      read};

}  // namespace goldsmith::traces
