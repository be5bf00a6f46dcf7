#include "scoring/reports/trend.h"

#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "cli/model_options.h"
#include "cli/output.h"
#include "cli/trace_options.h"

namespace goldsmith::cli {
namespace {

struct Arguments {
  dataset::TraceOptions traces;
  std::string events;
  std::string html;
  std::string webhook;
};

Exit run_trend(Arguments& arguments, const Context& context) {
  if (!arguments.webhook.empty() && !arguments.webhook.starts_with("http://") &&
      !arguments.webhook.starts_with("https://"))
    throw InputError("--webhook: give an address that starts with https://");
  std::vector<scoring::Change> events;
  if (!arguments.events.empty())
    events = scoring::read_events(arguments.events, arguments.traces.encoding);
  arguments.traces.dataset = context.dataset;
  dataset::Production production(arguments.traces, context.reporter);
  const scoring::Trend trend = scoring::trend_of(
      production.assessment(), production.size(), production.redactor(), production.conditions(),
      std::move(events), production.model() == nullptr, context.reporter);
  production.account(context.reporter);
  if (const std::size_t requests = production.model() != nullptr ? production.model()->finish() : 0;
      requests > 0) {
    report_batch(requests, arguments.traces.model, context);
    return Exit::ok;
  }
  if (trend.without_time > 0)
    context.reporter.note(
        fmt::format("Passed over {} with no time.", counted(trend.without_time, "trace")));
  if (!arguments.html.empty()) write_user_file(arguments.html, scoring::to_html(trend));
  if (!context.json) print_verdict(scoring::to_terminal(trend), !trend.has_slide());
  if (trend.has_slide() && !arguments.webhook.empty())
    scoring::post_alert(trend, arguments.webhook);
  if (context.json) print_json(scoring::to_json(trend));
  return trend.has_slide() ? Exit::check_failed : Exit::ok;
}

}  // namespace

Action trend_command(Options& options) {
  auto arguments = std::make_shared<Arguments>();
  options.text("--events", arguments->events,
               "A CSV or JSON file of changes: time and description");
  options.text("--html", arguments->html, "Also write a self-contained report");
  options.text("--webhook", arguments->webhook, "Post a Slack-compatible alert here on a slide");
  declare_traces(options, arguments->traces);
  return [arguments](const Context& context) { return run_trend(*arguments, context); };
}

}  // namespace goldsmith::cli
