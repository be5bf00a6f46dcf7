#include <memory>
#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/output.h"
#include "cli/row_report.h"
#include "dataset/lookup.h"

namespace goldsmith::cli {
namespace {

struct Arguments {
  std::string id;
  std::string at;
  bool reveal = false;
};

}  // namespace

Action show_command(Options& options) {
  auto arguments = std::make_shared<Arguments>();
  options.required("id", arguments->id, "A row's id, or the start of it");
  options.flag("--holdout,--reveal", arguments->reveal, "Show the text of a holdout row");
  options.text("--at", arguments->at, "Show it as it was at this revision");
  return [arguments](const Context& context) {
    const auto dataset = dataset::Dataset::open(context.dataset);
    const Row row = dataset::find_row(dataset, dataset.at(arguments->at), arguments->id);
    const bool is_hidden =
        !arguments->reveal && (row.holdout || !dataset::held_among(dataset, {row.id}).empty());
    if (is_hidden) context.reporter.note("This row is in the holdout. --reveal shows its text.");
    if (context.json) {
      print_json(is_hidden ? Json{{"id", row.id},
                                  {"kind", name_of(row.kind)},
                                  {"holdout", true},
                                  {"status", name_of(row.status)}}
                           : Json(row));
      return Exit::ok;
    }
    print("{}  {}, {}, {}", row.id, name_of(row.kind), name_of(row.status),
          row.holdout ? "holdout" : "tuning");
    if (!is_hidden) print_row(row);
    return Exit::ok;
  };
}

}  // namespace goldsmith::cli
