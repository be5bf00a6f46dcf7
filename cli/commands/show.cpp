#include <memory>
#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "cli/command.h"
#include "cli/output.h"
#include "dataset/slice.h"

namespace goldsmith::cli {
namespace {

struct Arguments {
  std::string id;
  bool reveal = false;
};

void print_field(std::string_view label, std::string_view value) {
  if (!value.empty()) print("{:<12}{}", label, replace_all(value, "\n", "\n            "));
}

void print_places(std::string_view label, const std::vector<Evidence>& places) {
  for (const Evidence& place : places) {
    const std::string span =
        place.span ? fmt::format(" [{}:{}]", place.span->start, place.span->end) : "";
    print_field(label, trim(place.doc + span + "\n" + place.quote));
  }
}

void print_row(const Row& row) {
  for (const Turn& turn : row.history) print_field("Earlier", turn.role + ": " + turn.content);
  print_field("Question", row.question);
  print_field("Expect", name_of(row.expect));
  print_field("Answer", row.answer);
  print_places("Evidence", row.evidence);
  if (row.planted) print_field("Planted", row.planted->text);
  print_places("Also in", row.also_answered_by);
  print_places("Near miss", row.distractors);
  print_field("Topic", row.topic);
  print_field("Tags", join(row.tags, ", "));
  print_field("Parent", row.parent);
  print_field("Checks", join(row.checks, ", "));
  print_field("Source",
              fmt::format("{}{}", name_of(row.provenance.source),
                          row.provenance.run.empty() ? "" : ", run " + row.provenance.run));
}

}  // namespace

Action show_command(Options& options) {
  auto arguments = std::make_shared<Arguments>();
  options.required("id", arguments->id, "A row's id, or the start of it");
  options.flag("--holdout,--reveal", arguments->reveal, "Show the text of a holdout row");
  return [arguments](const Context& context) {
    const Row row = dataset::find_row(dataset::Dataset::open(context.dataset), arguments->id);
    const bool is_hidden = row.holdout && !arguments->reveal;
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
