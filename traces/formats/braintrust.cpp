// The events of Braintrust's project logs.
#include "text/values.h"
#include "traces/formats.h"
#include "traces/payloads.h"

namespace goldsmith::traces {
namespace {

using text::as_text;
using text::member;

void read(Json& record, Spans& spans) {
  const Opened about(member(record, "span_attributes"));
  const Opened metrics(member(record, "metrics"));
  const Json parents = items_of(member(record, "span_parents"));
  Span span{.trace = as_text(member(record, "root_span_id")),
            .id = as_text(member(record, "span_id id")),
            .parent = parents.empty() ? "" : as_text(parents[0]),
            .name = as_text(member(*about, "name")),
            .role = role_named(as_text(member(*about, "type"))),
            .start = time_in(metrics->contains("start") ? member(*metrics, "start")
                                                        : member(record, "created"))};
  read_input(member(record, "input"), span);
  read_output(member(record, "output"), span);
  span.add(Part::correction, answer_in(member(record, "expected")));
  span.add(Part::error, as_text(member(record, "error")));
  span.add_details("metadata", *Opened(member(record, "metadata")));
  if (const Opened scores(member(record, "scores")); scores->is_object()) {
    for (const auto& [name, value] : scores->get_ref<const Json::object_t&>())
      span.add_score(name, value);
  }
  spans.push_back(std::move(span));
}

}  // namespace

const Format kBraintrust{[](const Json& record) { return record.contains("root_span_id"); }, read};

}  // namespace goldsmith::traces
