#include "dataset/history/log.h"

#include "base/error.h"
#include "base/strings.h"
#include "dataset/lookup.h"
#include "schema/json.h"

namespace goldsmith::dataset {
namespace {

std::optional<Row> row_in(const Edition& edition, const std::string& path, const std::string& id) {
  try {
    for (Row& row : edition.row_file(path).rows) {
      if (row.id == id) return std::move(row);
    }
  } catch (const InputError&) {
    return std::nullopt;  // A file that was once committed broken must not hide the rest.
  }
  return std::nullopt;
}

std::string change_between(const std::optional<Row>& before, const std::optional<Row>& after) {
  if (before == after) return "";
  if (!before || !after) return after ? "added" : "removed";
  return "changed " + join(differing_fields(*before, *after), ", ");
}

}  // namespace

std::vector<Event> history_of(const Dataset& dataset, const std::string& id) {
  // A row stays in its file for life, so its history is within that file's.
  const std::vector<std::string> paths =
      id.empty() ? std::vector<std::string>{} : files_holding(dataset, dataset.tip(), {id});
  std::vector<Event> events;
  for (const store::CommitInfo& commit : dataset.history()) {
    if (id.empty()) events.push_back({commit, ""});
    if (id.empty() || !commit.merged.empty()) continue;
    const Edition after(dataset.repository().at(commit.id));
    const Edition before(dataset.repository().at(commit.parent));
    for (const std::string& path : paths) {
      if (after.id_of(path) == before.id_of(path)) continue;
      const std::string change = change_between(row_in(before, path, id), row_in(after, path, id));
      if (!change.empty()) events.push_back({commit, change});
    }
  }
  return events;
}

}  // namespace goldsmith::dataset
