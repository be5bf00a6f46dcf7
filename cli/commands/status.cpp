#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/output.h"
#include "cli/row_report.h"
#include "dataset/history/hand_edits.h"

namespace goldsmith::cli {

Action status_command(Options& options) {
  auto reveal = std::make_shared<bool>(false);
  options.flag("--reveal", *reveal, "Show the text of holdout rows");
  return [reveal](const Context& context) {
    const auto dataset = dataset::Dataset::open(context.dataset);
    const dataset::HandEdits edits = dataset::hand_edits(dataset);
    if (context.json) {
      Json json{{"commit", dataset.tip().snapshot().commit()},
                {"clean", edits.paths.empty()},
                {"paths", edits.paths},
                {"problems", edits.problems}};
      json.update(difference_json(edits.difference, *reveal));
      print_json(json);
    } else if (edits.paths.empty()) {
      print("At {}, with no uncommitted edits.", dataset.tip().snapshot().commit().substr(0, 8));
    } else {
      for (const std::string& path : edits.paths) print("Uncommitted: {}", path);
      if (!edits.difference.rows.empty()) print_difference({edits.difference.rows}, *reveal);
      for (const std::string& problem : edits.problems) print("Problem: {}", problem);
      print_line(edits.problems.empty() ? "'goldsmith commit' commits these edits."
                                        : "Mend that before 'goldsmith commit'.");
    }
    return Exit::ok;
  };
}

}  // namespace goldsmith::cli
