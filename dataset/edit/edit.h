#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "dataset/dataset.h"
#include "dataset/edit/assignment.h"

namespace goldsmith::dataset {

struct Edited {
  std::string commit;  // Empty if no row changed.
  std::size_t rows = 0;
  std::size_t moved_to_holdout = 0;
};

// Changes the rows with these whole ids, all or none. New quotes must be in the corpus, and no row
// can leave the holdout.
Edited edit(Dataset& dataset, const std::vector<std::string>& ids,
            const std::vector<Assignment>& assignments, const std::string& message);

// Admits and commits one row. Throws InputError if its question is there already.
Row add(const fs::path& folder, const std::vector<Assignment>& assignments, const std::string& doc,
        Reporter& reporter);

}  // namespace goldsmith::dataset
