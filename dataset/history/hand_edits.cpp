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
  StringMap<Row> now;
  StringMap<std::size_t> askers;
  for (Row& row : working.rows()) now.emplace(row.id, std::move(row));
  for (const RowChange& change : row_changes(tip, working)) {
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
      if (askers.empty()) {
        for (const auto& entry : now) ++askers[fingerprint_of(entry.second)];
      }
      if (askers[fingerprint_of(row->second)] > 1)
        problems.push_back(fmt::format("row {} repeats the question of another row", id));
    }
  }
}

}  // namespace

HandEdits hand_edits(const Dataset& dataset) {
  HandEdits edits{.paths = dataset.repository().uncommitted("")};
  std::erase_if(edits.paths, [&](const std::string& path) { return !is_ours(dataset, path); });
  if (edits.paths.empty()) return edits;
  const Edition& tip = dataset.tip();
  const Edition working = tip.with_working_files(dataset.repository().folder(), edits.paths);

  // Old problems must not block the edits that mend some of them.
  const std::vector<std::string> old = verify_rows(tip).problems;
  for (std::string& problem : verify_rows(working).problems) {
    if (std::ranges::count(old, problem) == 0) edits.problems.push_back(std::move(problem));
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
