#include "dataset/releases/freeze.h"

#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "cli/command.h"
#include "cli/output.h"

namespace goldsmith::cli {
namespace {

struct Arguments {
  std::string name;
  bool allow_draft = false;
};

std::string explained(const std::string& reason) {
  if (reason == "moved_from_tuning") return "moved from the tuning side";
  if (reason == "linked_to_tuning") return "linked to a tuning row that came first";
  return "with the status " + reason + (reason == "draft" ? " (--allow-draft takes them)" : "");
}

}  // namespace

Action freeze_command(Options& options) {
  auto arguments = std::make_shared<Arguments>();
  options.required("name", arguments->name, "The release's name, which is never used again");
  options.flag("--allow-draft", arguments->allow_draft, "Take drafts as well as approved rows");
  return [arguments](const Context& context) {
    auto dataset = dataset::Dataset::open_to_write(context.dataset, context.reporter);
    const auto [manifest, commit] =
        dataset::freeze(dataset, arguments->name, arguments->allow_draft, context.reporter);
    const double margin = dataset::margin_at(manifest.rows);
    if (margin > dataset::kWidestUsefulMargin) {
      context.reporter.note(
          fmt::format("A small change cannot be told from noise on so few rows; ±{:.0f} points "
                      "takes {}. Grow the holdout from passages that no tuning row uses:\n"
                      "  goldsmith generate FOLDER --holdout-share 1 --rows {}",
                      100 * dataset::kWidestUsefulMargin, dataset::kRowsForUsefulMargin,
                      dataset::kRowsForUsefulMargin - manifest.rows));
    }
    if (context.json) {
      print_json({{"name", manifest.name},
                  {"hash", manifest.hash},
                  {"rows", manifest.rows},
                  {"left_out", manifest.left_out},
                  {"margin", margin},
                  {"commit", commit}});
      return Exit::ok;
    }
    print("Froze {} and {} as {}@{}", counted(manifest.rows, "row"),
          counted(manifest.documents, "document"), manifest.name, manifest.hash);
    for (const auto& [reason, count] : manifest.left_out)
      print("Left out {} {}.", counted(count, "holdout row"), explained(reason));
    print("A score's 95% interval will be up to ±{:.1f} points.", 100 * margin);
    print_commit(commit);
    return Exit::ok;
  };
}

}  // namespace goldsmith::cli
