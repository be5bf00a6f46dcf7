#pragma once

#include <string>
#include <unordered_set>
#include <vector>

#include "schema/row.h"
#include "store/repository.h"

namespace goldsmith::store {

struct RowFile {
  std::string path;
  std::vector<Row> rows;
};

struct IndexedRows {
  std::vector<RowFile> files;
  std::unordered_set<std::string> matching;  // The ids that meet the condition, if one was given.
};

// Reads a snapshot's rows through the SQLite index in the git directory, which first catches up
// with the files that changed. A damaged index is rebuilt, and where none can be written, one in
// memory serves. `where` is an SQL condition; a bad one throws InputError.
IndexedRows read_rows(const Repository& repository, const Snapshot& snapshot,
                      const std::string& where = "");

}  // namespace goldsmith::store
