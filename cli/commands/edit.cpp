#include "dataset/edit/edit.h"

#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "cli/output.h"
#include "cli/selectors.h"
#include "dataset/lookup.h"

namespace goldsmith::cli {
namespace {

struct Arguments {
  std::vector<std::string> ids;
  std::vector<std::string> settings;
  std::string message;
  bool all = false;
  Selectors selectors;
};

std::vector<std::string> chosen_ids(const dataset::Dataset& dataset, const Arguments& arguments) {
  dataset::Selection selection = arguments.selectors.selection();
  if (arguments.ids.empty()) {
    if (selection == dataset::Selection{} && !arguments.all)
      throw InputError(
          "name the rows to change: by id, with selectors such as --kind, or with --all");
    return dataset::select_ids(dataset, selection);
  }
  selection.holdout = false;  // An id reaches either side.
  if (selection != dataset::Selection{} || arguments.all)
    throw InputError("give ids or selectors, not both");
  std::vector<std::string> ids;
  ids.reserve(arguments.ids.size());
  for (const std::string& id : arguments.ids)
    ids.push_back(dataset::full_id(dataset, dataset.tip(), id));
  return ids;
}

}  // namespace

Action edit_command(Options& options) {
  auto arguments = std::make_shared<Arguments>();
  options.positionals("ids", arguments->ids, "Rows' ids, or the starts of them");
  options.repeated("--set", arguments->settings,
                   "FIELD=VALUE, metadata.KEY=VALUE, LIST+=VALUE or LIST-=VALUE");
  options.text("-m,--message", arguments->message, "The commit's message");
  options.flag("--all", arguments->all, "Every tuning row in use");
  arguments->selectors.declare(options);
  return [arguments](const Context& context) {
    const std::vector<dataset::Assignment> assignments(arguments->settings.begin(),
                                                       arguments->settings.end());
    if (assignments.empty()) throw InputError("say what to change, as in --set status=approved");
    auto dataset = dataset::Dataset::open_to_write(context.dataset, context.reporter);
    const std::vector<std::string> ids = chosen_ids(dataset, *arguments);
    const dataset::Edited done = dataset::edit(dataset, ids, assignments, arguments->message);
    if (done.moved_to_holdout > 0)
      context.reporter.note(
          fmt::format("Moved {} to the holdout, for good. Tuning may have seen them, so releases "
                      "leave them out.",
                      counted(done.moved_to_holdout, "row")));
    if (context.json) {
      print_json(
          {{"selected", ids.size()}, {"rows", done.rows}, {"commit", commit_json(done.commit)}});
    } else {
      print("Changed {} of {}.", done.rows, counted(ids.size(), "row"));
      print_commit(done.commit);
    }
    return Exit::ok;
  };
}

}  // namespace goldsmith::cli
