#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "schema/document.h"
#include "schema/row.h"
#include "schema/run.h"
#include "store/repository.h"

namespace goldsmith::dataset {

inline constexpr std::size_t kRowsInAFile = 500;

std::string corpus_path(const std::string& doc);
std::string run_path(const std::string& run);
// `number` counts from 1.
std::string rows_path(const std::string& batch, std::size_t number);

struct RowFile {
  std::string path;
  std::vector<Row> rows;
};

// The rows and documents of one commit, one release or the working files. All have one layout.
class Edition {
 public:
  // Without a snapshot, it is empty.
  explicit Edition(store::Snapshot snapshot = {nullptr, ""}) : snapshot_(std::move(snapshot)) {}
  // The same, with the working copies of `paths` in place of the committed ones.
  [[nodiscard]] Edition with_working_files(const fs::path& folder,
                                           const std::vector<std::string>& paths) const;

  [[nodiscard]] const store::Snapshot& snapshot() const { return snapshot_; }
  [[nodiscard]] std::optional<std::string> read(const std::string& path) const;
  [[nodiscard]] std::string id_of(const std::string& path) const;
  // The ids of the files below a folder ("" for all) whose names end in `suffix`, by path.
  [[nodiscard]] std::map<std::string, std::string> list(const std::string& folder,
                                                        std::string_view suffix) const;

  [[nodiscard]] std::vector<std::string> row_paths() const;
  // A path that is absent has no rows.
  [[nodiscard]] RowFile row_file(const std::string& path) const;
  [[nodiscard]] std::optional<Row> row_in(const std::string& path, const std::string& id) const;
  [[nodiscard]] std::vector<RowFile> row_files(const std::vector<std::string>& paths) const;
  [[nodiscard]] std::vector<RowFile> row_files() const { return row_files(row_paths()); }
  [[nodiscard]] std::vector<Row> rows() const;
  // Only those of these files that pass the test, which several threads call at once. The others
  // are never all in memory.
  [[nodiscard]] std::vector<Row> rows_that(const std::function<bool(const Row&)>& test,
                                           const std::vector<std::string>& paths) const;
  [[nodiscard]] std::vector<Row> rows_that(const std::function<bool(const Row&)>& test) const {
    return rows_that(test, row_paths());
  }

  // Both are sorted by id.
  [[nodiscard]] std::vector<DocumentInfo> catalogue() const;
  [[nodiscard]] std::vector<Document> documents() const;

  [[nodiscard]] std::vector<ConfirmedLink> confirmed_links() const;
  [[nodiscard]] std::vector<Run> runs() const;
  // What imports found missing: see Run::absent.
  [[nodiscard]] std::set<std::string> absent() const;
  [[nodiscard]] std::vector<std::string> release_names() const;
  [[nodiscard]] Edition release(const std::string& name) const;

 private:
  store::Snapshot snapshot_;
  std::map<std::string, std::optional<std::string>> working_;
};

// The paths below a folder ("" for all) whose content differs, or that only one edition has.
std::vector<std::string> differing_paths(const Edition& a, const Edition& b,
                                         const std::string& folder, std::string_view suffix);

// The rows of all files. Copies of one id, which a merge can leave, are one row, in the holdout if
// any copy is.
std::vector<Row> distinct_rows(std::vector<RowFile> files);

// The files that hold a new batch of rows.
Files batch_files(const std::string& batch, std::span<const Row> rows);

// Calls `revise` on each row, and puts the files that it changed into `changed`.
void revise_rows(std::vector<RowFile>& files, Files& changed,
                 const std::function<void(Row&)>& revise);

}  // namespace goldsmith::dataset
