#include "dataset/history/revert.h"

#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "cli/command.h"
#include "cli/output.h"

namespace goldsmith::cli {

Action revert_command(Options& options) {
  auto revision = std::make_shared<std::string>("HEAD");
  options.text("revision", *revision, "The commit to undo");
  return [revision](const Context& context) {
    auto dataset = dataset::Dataset::open_to_write(context.dataset, context.reporter);
    const dataset::Reverted done = dataset::revert(dataset, *revision);
    if (done.kept_in_holdout > 0)
      context.reporter.note(fmt::format("Kept {} in the holdout, which no row leaves.",
                                        counted(done.kept_in_holdout, "row")));
    if (context.json) {
      print_json({{"restored", done.restored},
                  {"retired", done.retired},
                  {"kept_in_holdout", done.kept_in_holdout},
                  {"commit", commit_json(done.commit)}});
    } else {
      print("Undid \"{}\": {} restored, {} retired.", done.subject, counted(done.restored, "row"),
            done.retired);
      print_commit(done.commit);
    }
    return Exit::ok;
  };
}

}  // namespace goldsmith::cli
