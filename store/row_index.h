#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "store/repository.h"

namespace goldsmith::store {

struct IndexedRow {
  std::string id;
  std::string file;
};

// What a condition can name. There is an index for each, since the small one is far cheaper to
// keep.
enum class Depth : std::uint8_t {
  keys,  // id, fingerprint and holdout.
  rows,  // Every field.
};

// The rows of a snapshot that meet an SQL condition, in which ?1 stands for `parameter`. A bad
// condition throws InputError.
//
// The SQLite index in the git directory first catches up with the files that changed. A damaged
// index is rebuilt, and where none can be written, one in memory serves.
std::vector<IndexedRow> rows_where(const Repository& repository, const Snapshot& snapshot,
                                   Depth depth, const std::string& condition,
                                   const std::string& parameter = "");

}  // namespace goldsmith::store
