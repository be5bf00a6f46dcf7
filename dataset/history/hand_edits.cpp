#include "dataset/history/hand_edits.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/strings.h"
#include "dataset/admission.h"
#include "dataset/verify.h"

namespace goldsmith::dataset {
namespace {

// An editor's backup or an export that lies in the folder is not part of the dataset.
bool is_ours(const Dataset& dataset, const std::string& path) {
  const std::string_view top = split(path, '/')[0];
  return !dataset.tip().id_of(path).empty() || top == "releases" ||
         (top == "corpus" && path.ends_with(".txt")) ||
         (one_of(top, "rows runs sources links results") && path.ends_with(".json"));
}

// The rules that only a comparison with the last commit can check.
void check_changes(const Edition& tip, const Edition& working, std::vector<std::string>& problems) {
  const std::vector<RowChange> changes = row_changes(tip, working);
  std::set<std::string_view> ids;
  for (const RowChange& change : changes) ids.insert(change.row().id);
  if (ids.empty()) return;
  StringMap<Row> now;
  for (Row& row : working.rows_that([&](const Row& each) { return ids.contains(each.id); }))
    now.emplace(row.id, std::move(row));
  std::set<std::string> new_questions;
  std::vector<const Row*> reworded;
  for (const RowChange& change : changes) {
    const std::string& id = change.row().id;
    const auto row = now.find(id);
    if (row == now.end()) {
      problems.push_back(
          fmt::format("row {} was deleted, or its id changed. Put it back, with the status "
                      "'retired' if it should go.",
                      id));
    } else if (change.before && change.before->holdout && !row->second.holdout) {
      problems.push_back(
          fmt::format("row {} cannot leave the holdout. Set its holdout to true again.", id));
    } else if (change.after && (!change.before ||
                                fingerprint_of(*change.before) != fingerprint_of(*change.after))) {
      new_questions.insert(fingerprint_of(row->second));
      reworded.push_back(&row->second);
    }
  }
  if (reworded.empty()) return;
  StringMap<std::size_t> askers;
  for (const Row& row : working.rows_that(
           [&](const Row& each) { return new_questions.contains(fingerprint_of(each)); }))
    ++askers[fingerprint_of(row)];
  for (const Row* row : reworded) {
    if (askers[fingerprint_of(*row)] > 1)
      problems.push_back(fmt::format("row {} repeats the question of another row", row->id));
  }
}

}  // namespace

HandEdits hand_edits(const Dataset& dataset) {
  HandEdits edits{.paths = dataset.repository().uncommitted("")};
  std::erase_if(edits.paths, [&](const std::string& path) { return !is_ours(dataset, path); });
  if (edits.paths.empty()) return edits;
  const Edition& tip = dataset.tip();
  const Edition working = tip.with_working_files(dataset.repository().folder(), edits.paths);

  edits.problems = verify_rows(working).problems;
  if (!edits.problems.empty()) {
    // Old problems must not block the edits that mend some of them.
    const std::vector<std::string> listed = verify_rows(tip).problems;
    const std::set<std::string> old(listed.begin(), listed.end());
    std::erase_if(edits.problems,
                  [&](const std::string& problem) { return old.contains(problem); });
  }
  for (const std::string& path : edits.paths) {
    if (path.starts_with("releases/"))
      edits.problems.push_back(path +
                               " is part of a release, which never changes. Restore it with git.");
  }
  try {
    edits.difference = diff(dataset, tip, working);
    check_changes(tip, working, edits.problems);
  } catch (const InputError&) {
    // A file does not parse: a new problem, which is listed, or an old one, which these edits may
    // mend.
    edits.difference = {};
  }
  return edits;
}

std::string commit_hand_edits(Dataset& dataset, const std::string& message) {
  const HandEdits edits = hand_edits(dataset);
  if (!edits.problems.empty())
    throw InputError("{}\nNothing was committed.", join(edits.problems, "\n"));
  const Edition working =
      dataset.tip().with_working_files(dataset.repository().folder(), edits.paths);
  Files files;
  store::Changes removed;
  for (const std::string& path : edits.paths) {
    if (std::optional<std::string> content = working.read(path)) {
      files[path] = std::move(*content);
    } else {
      removed[path] = std::nullopt;
    }
  }
  const std::size_t rows = edits.difference.rows.size();
  const std::string subject = fmt::format(
      "Edit {} by hand", rows > 0 ? counted(rows, "row") : counted(edits.paths.size(), "file"));
  return dataset.commit(files, (message.empty() ? subject : message) + "\n", std::move(removed));
}

}  // namespace goldsmith::dataset
