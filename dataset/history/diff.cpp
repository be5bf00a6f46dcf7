#include "dataset/history/diff.h"

#include <algorithm>

#include "base/strings.h"
#include "dataset/lookup.h"
#include "dataset/releases/release.h"

namespace goldsmith::dataset {
namespace {

std::vector<FileChange> file_changes(const Edition& before, const Edition& after) {
  std::vector<FileChange> changes;
  for (std::string& path : differing_paths(before, after, "", "")) {
    const std::vector<std::string_view> parts = split(path, '/');
    if (one_of(parts[0], "rows runs sources") || path == kManifestFile) continue;
    const bool is_new = before.id_of(path).empty();
    const bool is_gone = after.id_of(path).empty();
    if (parts[0] == "releases" && parts.size() > 2) path = "releases/" + std::string(parts[1]);
    if (changes.empty() || changes.back().path != path)
      changes.push_back({path, is_new && before.id_of(path).empty() ? "added"
                               : is_gone                            ? "removed"
                                                                    : "changed"});
  }
  return changes;
}

// A row may have joined the holdout since, or have a copy there.
void mark_held(const Dataset& dataset, std::vector<RowChange>& changes) {
  StringMap<RowChange*> open;
  std::vector<std::string> ids;
  for (RowChange& change : changes) {
    if (!change.is_held && open.emplace(change.row().id, &change).second)
      ids.push_back(change.row().id);
  }
  if (ids.empty()) return;
  for (const std::string& id : held_among(dataset, ids)) open.at(id)->is_held = true;
}

}  // namespace

std::vector<RowChange> row_changes(const Edition& before, const Edition& after) {
  const std::vector<std::string> paths = differing_paths(before, after, "rows", ".json");
  std::vector<Row> old_rows = distinct_rows(before.row_files(paths));
  StringMap<Row*> unmatched;
  for (Row& row : old_rows) unmatched.emplace(row.id, &row);
  std::vector<RowChange> changes;
  for (Row& row : distinct_rows(after.row_files(paths))) {
    const auto old = unmatched.extract(row.id);
    if (old && *old.mapped() == row) continue;
    changes.push_back({old ? std::optional(*old.mapped()) : std::nullopt, std::move(row)});
  }
  for (const Row& row : old_rows) {
    if (unmatched.contains(row.id)) changes.push_back({row, std::nullopt});
  }
  for (RowChange& change : changes)
    change.is_held = change.row().holdout || (change.before && change.before->holdout);
  return changes;
}

Difference diff(const Dataset& dataset, const Edition& before, const Edition& after) {
  Difference difference{row_changes(before, after), file_changes(before, after)};
  mark_held(dataset, difference.rows);
  return difference;
}

Difference diff(const Dataset& dataset, const std::string& a, const std::string& b) {
  const Edition& tip = dataset.tip();
  if (a.empty()) {
    Difference edits = diff(dataset, tip, dataset.working());
    if (!edits.rows.empty()) return edits;
    const store::Repository& repository = dataset.repository();
    return diff(dataset,
                Edition(repository.at(repository.describe(tip.snapshot().commit()).parent)), tip);
  }
  const std::vector<std::string> names = tip.release_names();
  const auto is_release = [&](const std::string& name) {
    return std::ranges::count(names, name.substr(0, name.find('@'))) > 0;
  };
  if (is_release(a) && is_release(b))
    return diff(dataset, open_release(dataset, tip, a), open_release(dataset, tip, b));
  return diff(dataset, dataset.at(a), dataset.at(b));
}

}  // namespace goldsmith::dataset
