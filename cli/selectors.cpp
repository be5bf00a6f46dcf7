#include "cli/selectors.h"

#include "base/strings.h"

namespace goldsmith::cli {
namespace {

template <typename Enum>
std::vector<Enum> parse_names(const std::vector<std::string>& lists) {
  std::vector<Enum> values;
  for (const std::string& list : lists) {
    for (const std::string_view name : split(list, ',')) values.push_back(parse_name<Enum>(name));
  }
  return values;
}

}  // namespace

void Selectors::declare(Options& options) {
  options.flag("--holdout", selection_.holdout, "Take the holdout instead of the tuning side");
  options.repeated("--kind", kinds_, "Only these kinds");
  options.repeated("--status", statuses_, "Only these statuses (default: draft,approved)");
  options.repeated("--topic", selection_.topics, "Only this topic");
  options.repeated("--tag", selection_.tags, "Only rows with this tag");
  options.text("--search", selection_.search, "Only rows whose question or answer has these words");
  options.text("--where", selection_.where, "Only rows that meet this SQL condition");
}

void Selectors::declare_with_versions(Options& options) {
  declare(options);
  options.text("--release", selection_.release, "Take a frozen release: NAME, or NAME@HASH");
  options.text("--at", selection_.at, "Take the rows as they were at this revision");
  options.count("--sample", selection_.sample,
                "Only so many, by kind and topic, with every must-pass row");
  options.count("--seed", selection_.seed, "Another seed draws another sample (default: 0)");
}

dataset::Selection Selectors::selection() const {
  dataset::Selection selection = selection_;
  selection.kinds = parse_names<Kind>(kinds_);
  selection.statuses = parse_names<Status>(statuses_);
  return selection;
}

dataset::Slice select_and_say(const dataset::Dataset& dataset, const dataset::Selection& selection,
                              Reporter& reporter) {
  dataset::Slice slice = dataset::select(dataset, selection);
  if (!dataset.repository().uncommitted("rows").empty()) {
    reporter.note("rows/ has uncommitted edits. They count once they are committed.");
  }
  if (slice.in_holdout + slice.withheld > 0) {
    reporter.note(fmt::format(
        "Left out {}{}.", counted(slice.in_holdout, "holdout row"),
        slice.withheld > 0
            ? fmt::format(", and {} linked to the holdout", counted(slice.withheld, "tuning row"))
            : ""));
  }
  return slice;
}

}  // namespace goldsmith::cli
