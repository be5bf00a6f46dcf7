#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "cli/output.h"
#include "cli/selectors.h"
#include "dataset/evaluation/trial.h"

namespace goldsmith::cli {
namespace {

struct Arguments {
  dataset::TrialOptions options;
  std::string output = "results.jsonl";
  bool dry_run = false;
  Selectors selectors;
};

}  // namespace

Action run_command(Options& options) {
  auto arguments = std::make_shared<Arguments>();
  dataset::TrialOptions& chosen = arguments->options;
  options.text("--url", chosen.target.url,
               "Your application's address, which gets a JSON post for each row");
  options.text("--command", chosen.target.command,
               "Or its command, which reads and writes JSON Lines");
  options.text("-o,--output", arguments->output, "The results file to write");
  options.repeated("--map", chosen.target.mappings,
                   "FIELD=PATH, where a field of the request or reply has another name");
  options.repeated("--header", chosen.target.headers, "An HTTP header, as 'Name: value'");
  options.text("--body", chosen.target.body, "A JSON object with more fields for each request");
  options.count("--concurrency", chosen.target.concurrency,
                "Requests in flight, or copies of the command (default: 4)");
  options.count("--timeout", chosen.target.timeout_seconds,
                "Seconds to wait for a reply (default: 60)");
  options.flag("--fixtures", chosen.with_fixtures,
               "Send fixed contexts, to test the generator alone");
  options.flag("--diagnose", chosen.diagnoses,
               "Replay each failed row with its retrieved context, then the gold one");
  options.count("--k", chosen.cut, "The retrieved items that a replay sends (default: 5)");
  options.flag("--resume", chosen.retries_failed,
               "Keep the file's good results, and ask only the rest");
  options.flag("--dry-run", arguments->dry_run, "Only print the requests, as JSON Lines");
  arguments->selectors.declare_with_versions(options);
  return [arguments](const Context& context) {
    dataset::TrialOptions request = arguments->options;
    request.output = arguments->output;
    request.selection = arguments->selectors.selection();
    if (arguments->dry_run) {
      const std::vector<Json> requests =
          dataset::requests_of(dataset::Dataset::open(context.dataset), request);
      if (context.json) print_json(requests);
      for (std::size_t i = 0; !context.json && i < requests.size(); ++i)
        write_data(requests[i].dump() + "\n");
      return Exit::ok;
    }
    const dataset::Trial done =
        dataset::run_trial(dataset::Dataset::open(context.dataset), request, context.reporter);
    Reporter& reporter = context.reporter;
    reporter.end();
    if (done.resumed > 0)
      reporter.note(fmt::format("Kept {} from the run before.", counted(done.resumed, "result")));
    if (done.not_applicable > 0)
      reporter.note(fmt::format("Left out {} with a planted passage, which only --fixtures tests.",
                                counted(done.not_applicable, "row")));
    if (done.outdated > 0)
      reporter.note(fmt::format("Set aside {} that the corpus has outdated.",
                                counted(done.outdated, "released row")));
    if (done.failed > 0)
      reporter.note(
          fmt::format("The application failed on {} (first: {}). --resume asks those again.",
                      counted(done.failed, "row"), done.first_error));
    if (context.json) {
      print_json({{"rows", done.rows},
                  {"failed", done.failed},
                  {"resumed", done.resumed},
                  {"replayed", done.replayed},
                  {"not_applicable", done.not_applicable},
                  {"outdated", done.outdated},
                  {"output", arguments->output}});
    } else {
      print("Wrote {} to {}{}.", counted(done.rows, "result"), arguments->output,
            request.diagnoses ? fmt::format(", {} with replays", done.replayed) : "");
    }
    return Exit::ok;
  };
}

}  // namespace goldsmith::cli
