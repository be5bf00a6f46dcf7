#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "dataset/dataset.h"

namespace goldsmith::dataset {

struct Verdict {
  std::size_t rows = 0;
  std::size_t spans = 0;
  std::vector<std::string> problems;  // Each names its file and row, and holds none of their text.
};

// Checks every row and span of the last commit, and of any uncommitted edits on top of it. It reads
// git's own files, never the index.
Verdict verify(const Dataset& dataset);

}  // namespace goldsmith::dataset
