// LangSmith's runs and feedback.
#include "base/strings.h"
#include "text/values.h"
#include "traces/formats.h"
#include "traces/payloads.h"

namespace goldsmith::traces {
namespace {

using text::as_text;
using text::member;

bool is_feedback(const Json& record) { return record.contains("run_id") && record.contains("key"); }

void read_feedback(const Json& record, Spans& spans) {
  Span& span =
      spans.emplace_back(Span{.parent = as_text(member(record, "run_id")), .role = Role::judge});
  span.add_score(as_text(member(record, "key")), member(record, "score value"),
                 member(record, "comment"));
  span.add(Part::correction, answer_in(member(record, "correction")));
}

void read_run(const Json& run, const Span& above, Spans& spans) {
  // The path from the root: each step is a time that ends in Z, and then a run's id.
  const std::string order = as_text(member(run, "dotted_order"));
  std::vector<std::string_view> path = split(order, '.');
  for (std::string_view& step : path) step.remove_prefix(step.find('Z') + 1);
  Span span{.trace = as_text(member(run, "trace_id")),
            .id = as_text(member(run, "id")),
            .parent = as_text(member(run, "parent_run_id")),
            .name = as_text(member(run, "name")),
            .role = role_named(as_text(member(run, "run_type"))),
            .start = time_in(member(run, "start_time"))};
  if (const Json parents = items_of(member(run, "parent_run_ids")); span.parent.empty())
    span.parent = path.size() > 1   ? std::string(path[path.size() - 2])
                  : parents.empty() ? above.id
                                    : as_text(parents.back());
  if (span.trace.empty())
    span.trace = !order.empty()        ? std::string(path[0])
                 : span.parent.empty() ? span.id
                                       : above.trace;
  read_input(member(run, "inputs"), span);
  read_output(member(run, "outputs"), span);
  span.add(Part::error, as_text(member(run, "error")));
  span.add_details("metadata", *Opened(member(run, "metadata")));
  span.add_details("metadata", member(*Opened(member(run, "extra")), "metadata"));
  if (const Opened feedback(member(run, "feedback_stats")); feedback->is_object()) {
    for (const auto& [name, stats] : feedback->get_ref<const Json::object_t&>()) {
      const Json& comments = member(stats, "comments");
      span.add_score(name, member(stats, "avg"), comments.is_array() ? comments[0] : comments);
      if (const Json& labels = member(stats, "values"); labels.is_object())
        span.add_score(name, labels.begin().key());
    }
  }
  for (const Json& child : items_of(member(run, "child_runs"))) read_run(child, span, spans);
  spans.push_back(std::move(span));
}

void read(Json& record, Spans& spans) {
  is_feedback(record) ? read_feedback(record, spans) : read_run(record, {}, spans);
}

bool recognises(const Json& record) {
  return record.contains("run_type") || record.contains("dotted_order") || is_feedback(record);
}

}  // namespace

const Format kLangSmith{recognises, read};

}  // namespace goldsmith::traces
