#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/output.h"
#include "cli/row_report.h"

namespace goldsmith::cli {
namespace {

struct Arguments {
  std::string from;
  std::string to;
  bool reveal = false;
};

}  // namespace

Action diff_command(Options& options) {
  auto arguments = std::make_shared<Arguments>();
  options.text("from", arguments->from,
               "A revision or release (default: uncommitted edits, or else the last commit)");
  options.text("to", arguments->to, "Another one (default: the tip)");
  options.flag("--reveal", arguments->reveal, "Show the text of holdout rows");
  return [arguments](const Context& context) {
    const auto difference =
        dataset::diff(dataset::Dataset::open(context.dataset), arguments->from, arguments->to);
    context.json ? print_json(difference_json(difference, arguments->reveal))
                 : print_difference(difference, arguments->reveal);
    return Exit::ok;
  };
}

}  // namespace goldsmith::cli
