#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "dataset/dataset.h"

namespace goldsmith::dataset {

struct Revisions {
  Files files;  // The row files that changed.
  std::size_t stale = 0;
};

// Moves the rows' spans to where their quotes now stand in the `changed` documents. A row whose
// evidence is gone keeps the quote without a span, and is stale until the quote is back.
void reanchor(std::vector<store::RowFile>& files, std::span<const Document* const> changed,
              Revisions& revisions);

// A row with a plain answer becomes stale once an `added` row shows the corpus to answer its
// question in two ways.
void outdate_disputed(std::vector<store::RowFile>& files, std::span<const Row> added,
                      Revisions& revisions);

}  // namespace goldsmith::dataset
