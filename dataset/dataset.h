#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/reporter.h"
#include "schema/document.h"
#include "schema/settings.h"
#include "store/commit.h"
#include "store/row_index.h"

namespace goldsmith::dataset {

std::string corpus_path(const std::string& doc);

// A dataset at the commit that was its tip when it was opened.
class Dataset {
 public:
  // Throws InputError if there is none in `folder`.
  static Dataset open(const fs::path& folder);
  // Waits for other writers, and holds them off while it lives. Creates the folder's repository if
  // there is none; it becomes a dataset with its first commit.
  static Dataset open_to_write(const fs::path& folder, Reporter& reporter);

  [[nodiscard]] const store::Repository& repository() const { return repository_; }
  [[nodiscard]] const store::Snapshot& snapshot() const { return snapshot_; }
  [[nodiscard]] bool is_new() const { return is_new_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }

  [[nodiscard]] store::IndexedRows row_files(const std::string& where = "") const;
  [[nodiscard]] std::vector<Row> rows() const;
  // Sorted by id.
  [[nodiscard]] std::vector<DocumentInfo> catalogue() const;
  [[nodiscard]] std::string text_of(const std::string& doc) const;

  // Returns the commit's id; empty if nothing differs.
  std::string commit(store::Changes changes, const std::string& message);

 private:
  Dataset(std::optional<store::WriteLock> lock, const fs::path& folder);

  std::optional<store::WriteLock> lock_;
  store::Repository repository_;
  store::Snapshot snapshot_;
  Settings settings_;
  bool is_new_ = false;
};

// The rows of all files. Copies of one id, which a merge can leave, are one row, in the holdout if
// any copy is.
std::vector<Row> distinct_rows(std::vector<store::RowFile> files);

using Files = std::map<std::string, std::string>;

// The files that hold a new batch of rows.
Files batch_files(const std::string& batch, std::span<const Row> rows);

// The files that list the documents, one for each folder that they were read from.
Files catalogue_files(std::span<const Document> documents);

}  // namespace goldsmith::dataset
