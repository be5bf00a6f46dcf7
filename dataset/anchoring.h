#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "dataset/dataset.h"

namespace goldsmith::dataset {

struct Reanchored {
  Files files;  // The row files that changed.
  std::size_t stale = 0;
};

// Moves the rows' spans to where their quotes now stand in the `changed` documents. A row whose
// evidence is gone keeps the quote without a span, and becomes stale.
Reanchored reanchor(std::vector<store::RowFile>& files, std::span<const Document* const> changed);

}  // namespace goldsmith::dataset
