#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/output.h"
#include "dataset/history/hand_edits.h"

namespace goldsmith::cli {

Action commit_command(Options& options) {
  auto message = std::make_shared<std::string>();
  options.text("-m,--message", *message, "The commit's message");
  return [message](const Context& context) {
    auto dataset = dataset::Dataset::open_to_write(context.dataset, context.reporter);
    const std::string commit = dataset::commit_hand_edits(dataset, *message);
    context.json ? print_json({{"commit", commit_json(commit)}}) : print_commit(commit);
    return Exit::ok;
  };
}

}  // namespace goldsmith::cli
