#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "dataset/edition.h"

namespace goldsmith::dataset {

struct Count {
  std::string name;
  std::size_t rows = 0;
  std::size_t passages = 0;  // For topics and documents.
};

// Drafts and approved rows of both sides, except in `statuses`, which counts every row. Topics and
// documents come most covered first, and include those with no row.
struct Coverage {
  std::size_t rows = 0;
  std::vector<Count> topics;
  std::vector<Count> documents;
  std::vector<Count> kinds;
  std::vector<Count> sides;
  std::vector<Count> statuses;
};

Coverage coverage_of(const Edition& edition);

}  // namespace goldsmith::dataset
