#pragma once

#include <cstddef>
#include <string>

#include "dataset/dataset.h"

namespace goldsmith::dataset {

struct Reverted {
  std::string commit;   // Empty if there was nothing left to undo.
  std::string subject;  // Of the commit that was undone.
  std::size_t restored = 0;
  std::size_t retired = 0;
  std::size_t kept_in_holdout = 0;
};

// Undoes one commit with a new one, field by field. Rows that it added are retired, and no row
// leaves the holdout. Throws InputError for a freeze, and where a later commit changed the same
// thing.
Reverted revert(Dataset& dataset, const std::string& revision);

}  // namespace goldsmith::dataset
