#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "dataset/dataset.h"

namespace goldsmith::dataset {

struct Findings {
  std::size_t rows = 0;
  std::size_t spans = 0;
  std::size_t unchecked_spans = 0;  // Imported, and into documents that the dataset has never had.
  std::size_t releases = 0;
  std::vector<std::string> problems;  // Each names its file and row, and holds none of their text.
};

// Checks every row and span of one edition. It reads git's own files, never the index.
Findings verify_rows(const Edition& edition);

// The same for the last commit and for any uncommitted edits on top of it, with their releases.
Findings verify(const Dataset& dataset);

}  // namespace goldsmith::dataset
