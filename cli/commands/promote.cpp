#include "dataset/promote/promote.h"

#include <nlohmann/json.hpp>

#include "cli/model_options.h"
#include "cli/output.h"
#include "cli/promote_report.h"
#include "cli/trace_options.h"

namespace goldsmith::cli {
namespace {

struct Arguments {
  dataset::PromoteOptions options;
  bool yes = false;
  bool inspect = false;
  bool reveal = false;
};

void inspect(const dataset::TraceOptions& options, const Context& context) {
  dataset::Production production(options, context.reporter);
  std::vector<char> is_visited(production.size());
  production.assessment().run(
      [&](std::size_t number, const auto&, const auto&) { is_visited[number] = 1; },
      context.reporter);
  production.account(context.reporter);
  Json all = Json::array();
  for (std::size_t number = 0; number < production.size(); ++number) {
    if (is_visited[number] == 0) continue;
    traces::Trace trace = production.assessment().recall(number);
    production.redactor().redact(trace);
    context.json ? all.push_back(trace_json(trace)) : print_line(trace_json(trace).dump());
  }
  if (context.json) print_json(all);
}

std::vector<Row> confirmed(const std::vector<Row>& rows) {
  std::vector<Row> accepted;
  char answer = 'n';
  for (std::size_t i = 0; i < rows.size() && answer != 'q'; ++i) {
    print_candidate(rows[i], i, rows.size());
    if (answer != 'a') answer = choose("Add this row? yes, no, all that are left, or quit", "ynaq");
    if (answer == 'y' || answer == 'a') accepted.push_back(rows[i]);
  }
  return accepted;
}

Exit run_promotion(Arguments& arguments, const Context& context) {
  dataset::PromoteOptions& options = arguments.options;
  options.traces.dataset = context.dataset;
  if (arguments.inspect) {
    inspect(options.traces, context);
    return Exit::ok;
  }
  dataset::Promotion plan = dataset::plan_promotion(options, context.reporter);
  if (plan.requests_written > 0) {
    report_batch(plan.requests_written, options.traces.model, context);
    return Exit::ok;
  }
  const bool asks = !arguments.yes && !context.json && has_terminal();
  std::vector<Row> rows = asks ? confirmed(plan.rows) : std::move(plan.rows);
  const bool is_preview = !arguments.yes && !asks;
  const std::string commit =
      is_preview ? "" : dataset::commit_promotion(options, plan, rows, context.reporter);
  const PromoteReport report{plan, rows, commit, is_preview, asks, arguments.reveal};
  context.json ? print_json(report.json()) : report.print_all();
  return Exit::ok;
}

}  // namespace

Action promote_command(Options& options) {
  auto arguments = std::make_shared<Arguments>();
  dataset::PromoteOptions& chosen = arguments->options;
  options.flag("-y,--yes", arguments->yes, "Commit the rows without asking");
  options.flag("--all", chosen.all, "Take ordinary traffic too");
  options.count("--limit", chosen.limit, "Only so many rows, the most frequent");
  options.share("--holdout-share", chosen.holdout_share,
                "The share of ordinary traffic to hold out");
  options.repeated("--keep", chosen.traces.keep, "A key of the traces' metadata to keep");
  options.flag("--inspect", arguments->inspect, "Only print each trace as it is read and redacted");
  options.flag("--reveal", arguments->reveal, "Show the text of holdout rows");
  declare_traces(options, chosen.traces);
  return [arguments](const Context& context) { return run_promotion(*arguments, context); };
}

}  // namespace goldsmith::cli
