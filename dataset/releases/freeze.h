#pragma once

#include <string>

#include "dataset/releases/release.h"

namespace goldsmith::dataset {

struct Frozen {
  Manifest manifest;
  std::string commit;
};

// Copies the approved holdout rows that tuning cannot have seen, with the corpus and the settings,
// into releases/NAME, and tags the commit.
Frozen freeze(Dataset& dataset, const std::string& name, bool allow_draft, Reporter& reporter);

// Half the width of a pass rate's 95% Wilson interval on so many rows, where it is widest.
double margin_at(std::size_t rows);
inline constexpr double kWidestUsefulMargin = 0.05;
inline constexpr std::size_t kRowsForUsefulMargin = 381;

}  // namespace goldsmith::dataset
