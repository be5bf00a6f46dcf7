#pragma once

#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "dataset/corpus/shelf.h"

namespace goldsmith::dataset {

// What a change of documents did to the rows. Each listed row has the reason in its note.
struct Revisions {
  Files files;  // The row files that changed.
  std::size_t moved = 0;
  std::vector<Row> stale;
  std::vector<Row> doubted;  // Drafts again, or still.
};

// Moves the rows' spans to where their quotes now stand. A row whose evidence is gone keeps the
// quote without a span, and is stale until the quote is back. A row is a draft again when its
// section has changed, or when new text may answer it. The `settled` rows are left alone.
Revisions follow(const Edition& tip, std::vector<RowFile>& files, const Shelf& shelf,
                 const std::set<std::string>& settled = {});

// A row with a plain answer becomes stale once an `added` row shows the corpus to answer its
// question in two ways.
void outdate_disputed(std::vector<RowFile>& files, std::span<const Row> added,
                      Revisions& revisions);

}  // namespace goldsmith::dataset
