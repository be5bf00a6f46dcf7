#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "dataset/dataset.h"

namespace goldsmith::dataset {

// A row must meet every part that is given, and any one value of a list.
struct Selection {
  bool holdout = false;  // The holdout instead of the tuning side. Nothing else reaches it.
  std::vector<Kind> kinds;
  std::vector<Status> statuses;  // Drafts and approved rows, if empty.
  std::vector<std::string> topics;
  std::vector<std::string> tags;
  std::string search;  // Words that the question or the answer must all hold.
  std::string where;   // An SQL condition.
};

// A text that differs for different selections.
std::string describe(const Selection& selection);

struct Slice {
  std::vector<Row> rows;
  std::size_t in_holdout = 0;  // Selected rows that were left out for being in the holdout,
  std::size_t withheld = 0;    // and for being linked to it.
};

// The guard is worked out here, from the rows as they are, so no edit or merge gets round it.
Slice select(const Dataset& dataset, const Selection& selection);

// The row whose id is, or starts with, `id`. Throws InputError if there is not exactly one.
Row find_row(const Dataset& dataset, const std::string& id);

}  // namespace goldsmith::dataset
