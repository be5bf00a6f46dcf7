#pragma once

#include <optional>
#include <string>
#include <vector>

#include "dataset/dataset.h"

namespace goldsmith::dataset {

// A row that was added (no `before`), removed (no `after`) or changed.
struct RowChange {
  std::optional<Row> before;
  std::optional<Row> after;
  bool is_held = false;  // It is, or has been, in the holdout.

  [[nodiscard]] const Row& row() const { return after ? *after : before.value(); }
  [[nodiscard]] const char* verb() const {
    return !before ? "added" : after ? "changed" : "removed";
  }
};

struct FileChange {
  std::string path;
  const char* verb;
};

struct Difference {
  std::vector<RowChange> rows;
  std::vector<FileChange> files;  // Other than rows, runs and catalogues. A release is one entry.
};

// Reads only the files that differ.
std::vector<RowChange> row_changes(const Edition& before, const Edition& after);

// From `a` to `b`, each a revision or a release. Without `b`, to the tip. Without either, the
// uncommitted edits, or the last commit if there are none.
Difference diff(const Dataset& dataset, const std::string& a, const std::string& b);

Difference diff(const Dataset& dataset, const Edition& before, const Edition& after);

}  // namespace goldsmith::dataset
