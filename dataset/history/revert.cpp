#include "dataset/history/revert.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"
#include "dataset/admission.h"
#include "dataset/corpus/anchoring.h"
#include "dataset/corpus/locator.h"
#include "dataset/history/diff.h"
#include "schema/json.h"

namespace goldsmith::dataset {
namespace {

[[noreturn]] void fail_changed(const std::string& what) {
  throw InputError("{} has changed again since that commit. Revert the later one first.", what);
}

void restore_fields(Row& row, const Row& before, const Row& after, Reverted& done) {
  const Json old(before);
  const Json undone(after);
  Json json(row);
  for (const std::string& field : differing_fields(before, after)) {
    done.kept_in_holdout += field == "holdout" && row.holdout && !before.holdout ? 1 : 0;
    if (field == "seen_by_tuning" || (field == "holdout" && row.holdout)) continue;
    const Json now = json.value(field, Json());
    if (now != undone.value(field, Json()) && now != old.value(field, Json()))
      fail_changed(fmt::format("the {} of row {}", field, row.id));
    json[field] = old.value(field, Json());
  }
  Row restored = parse_row(json.dump());
  if (!faults_of(restored).empty()) fail_changed("row " + row.id);
  done.restored += restored != row ? 1 : 0;
  row = std::move(restored);
}

class Undoing {
 public:
  Undoing(const Edition& before, const Edition& after, const Edition& tip)
      : before_(before), after_(after), tip_(tip), changes_(row_changes(before, after)) {}

  // The documents as they were. Those that it added stay if it renamed none, and later rows cite
  // them.
  void find_documents(const std::vector<RowFile>& row_files, std::vector<Document>& read,
                      std::set<std::string>& replaced) const {
    const std::vector<std::string> paths = differing_paths(before_, after_, "corpus", ".txt");
    if (paths.empty()) return;
    const auto is_undone = [&](const std::string& id) {
      const std::string path = corpus_path(id);
      if (!std::ranges::binary_search(paths, path)) return false;
      require_unchanged(path);
      return true;
    };
    for (Document& document : before_.documents()) {
      const bool differs = is_undone(document.info.id);
      if (!differs &&
          tip_.id_of(corpus_path(document.info.id)) != before_.id_of(corpus_path(document.info.id)))
        continue;
      replaced.insert(document.info.id);
      read.push_back(std::move(document));
    }
    std::set<std::string> added;
    for (const DocumentInfo& info : after_.catalogue()) {
      if (before_.id_of(corpus_path(info.id)).empty()) added.insert(info.id);
    }
    const bool removed_any =
        std::ranges::any_of(paths, [&](auto& path) { return after_.id_of(path).empty(); });
    if (!removed_any && is_cited_by_others(row_files, added)) return;
    for (const std::string& id : added) {
      if (is_undone(id)) replaced.insert(id);
    }
  }

  // Returns the ids of the rows whose evidence is again that of the documents as they were.
  std::set<std::string> restore_rows(std::vector<RowFile>& row_files, Files& files,
                                     Reverted& done) const {
    StringMap<const RowChange*> by_id;
    for (const RowChange& change : changes_) by_id.emplace(change.row().id, &change);
    std::set<std::string> settled;
    std::set<std::string> present;
    // A merge may have brought a second copy of a row that was there before.
    std::set<std::string> earlier;
    if (std::ranges::any_of(changes_, [](auto& change) { return !change.before; })) {
      for (const Row& row : before_.rows()) earlier.insert(row.id);
    }
    revise_rows(row_files, files, [&](Row& row) {
      const auto found = by_id.find(row.id);
      if (found == by_id.end()) return;
      const auto& [before, after, is_held] = *found->second;
      present.insert(row.id);
      if (before && after) {
        restore_fields(row, *before, *after, done);
        if (row.evidence == before->evidence && row.distractors == before->distractors)
          settled.insert(row.id);
      } else if (after && !earlier.contains(row.id)) {
        done.retired += std::exchange(row.status, Status::retired) != Status::retired ? 1 : 0;
      }
    });
    std::vector<Row> deleted;
    for (const RowChange& change : changes_) {
      if (!change.after && !present.contains(change.row().id)) deleted.push_back(change.row());
    }
    done.restored += deleted.size();
    files.merge(batch_files("restored-" + tip_.snapshot().commit().substr(0, 8), deleted));
    return settled;
  }

  void restore_other_files(Files& files, store::Changes& removed) const {
    for (const std::string& path : differing_paths(before_, after_, "", "")) {
      const std::optional<std::string> old = before_.read(path);
      const std::string_view top = split(path, '/')[0];
      const bool is_with_documents =
          top == "sources" && before_.id_of("corpus") != after_.id_of("corpus");
      if (one_of(top, "rows runs corpus") || is_with_documents ||
          (!old && (path == kSettingsFile || path == ".gitattributes")))
        continue;
      require_unchanged(path);
      if (old) files[path] = *old;
      if (!old) removed[path] = std::nullopt;
    }
  }

 private:
  [[nodiscard]] bool is_cited_by_others(const std::vector<RowFile>& row_files,
                                        const std::set<std::string>& documents) const {
    std::set<std::string> undone;
    for (const RowChange& change : changes_) undone.insert(change.row().id);
    return std::ranges::any_of(row_files, [&](const RowFile& file) {
      return std::ranges::any_of(file.rows, [&](const Row& row) {
        const Evidence* source = source_of(row);
        return source != nullptr && documents.contains(source->doc) && is_live(row) &&
               !undone.contains(row.id);
      });
    });
  }

  void require_unchanged(const std::string& path) const {
    if (tip_.id_of(path) != after_.id_of(path) && tip_.id_of(path) != before_.id_of(path))
      fail_changed(path);
  }

  const Edition& before_;
  const Edition& after_;
  const Edition& tip_;
  std::vector<RowChange> changes_;
};

}  // namespace

Reverted revert(Dataset& dataset, const std::string& revision) {
  const store::Repository& repository = dataset.repository();
  const Edition tip = dataset.tip();
  const Edition after = dataset.at(revision);
  const store::CommitInfo commit = repository.describe(after.snapshot().commit());
  if (!repository.includes(tip.snapshot().commit(), commit.id))
    throw InputError("{} is not in this branch's history", revision);
  const Edition before(repository.at(commit.parent));
  if (before.id_of("releases") != after.id_of("releases"))
    throw InputError(
        "that commit changes releases/, and a freeze is never undone. 'goldsmith verify' says how "
        "to restore a damaged release.");

  const Undoing undoing(before, after, tip);
  Reverted done{.subject = commit.message.substr(0, commit.message.find('\n'))};
  std::vector<Document> read;
  std::set<std::string> replaced;
  std::vector<RowFile> row_files = tip.row_files();
  undoing.find_documents(row_files, read, replaced);
  const Shelf shelf(tip.documents(), std::move(read), replaced);
  Files files;
  store::Changes removed;
  const std::set<std::string> settled = undoing.restore_rows(row_files, files, done);
  undoing.restore_other_files(files, removed);
  for (auto& [path, content] : follow(tip, row_files, shelf, settled).files)
    files[path] = std::move(content);

  const Locator locator(shelf.documents());
  for (const RowFile& file : row_files) {
    for (const Row& row : file.rows) {
      const auto is_gone = [&](const Evidence& place) {
        return place.span && locator.document(place.doc) == nullptr &&
               !before.id_of(corpus_path(place.doc)).empty();
      };
      if (files.contains(file.path) &&
          (!locator.bears_out(row) || std::ranges::any_of(row.evidence, is_gone)))
        fail_changed("a document of row " + row.id);
    }
  }
  done.commit = shelf.commit(dataset, std::move(files),
                             fmt::format("Revert \"{}\"\n\nUndoes {}.\n", done.subject, commit.id),
                             std::move(removed));
  return done;
}

}  // namespace goldsmith::dataset
