#pragma once

#include <string>
#include <vector>

#include "dataset/corpus/anchoring.h"

namespace goldsmith::dataset {

struct RefreshOptions {
  fs::path dataset;
  std::vector<fs::path> corpus;
  ReaderSettings reader;  // Parts that are left empty are those that the folder was read with.
  std::string root;       // The name of the stored folder to replace, where that is unclear.
  bool dry_run = false;
};

struct Refreshed {
  std::string commit;  // Empty if nothing was committed.
  DocumentCounts documents;
  Revisions rows;
};

// Puts each folder in the place of its stored version, and has the rows follow.
Refreshed refresh(const RefreshOptions& options, Reporter& reporter);

}  // namespace goldsmith::dataset
