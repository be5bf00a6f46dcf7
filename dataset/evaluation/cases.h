#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "dataset/slice.h"
#include "schema/document_names.h"
#include "scoring/results.h"

namespace goldsmith::dataset {

// What a run or a score is about.
struct Cases {
  std::vector<scoring::Case> all;
  Slice slice;  // Without its rows.
  DocumentNames documents;
  std::string release;  // NAME@HASH.
  std::size_t not_applicable = 0;
  std::size_t outdated = 0;
};

// The slice's rows or, `with_fixtures`, their fixtures. A release loses the rows that the current
// corpus has outdated, and gains the live regression and must-pass rows.
Cases cases_of(const Dataset& dataset, const Selection& selection, bool with_fixtures);

}  // namespace goldsmith::dataset
