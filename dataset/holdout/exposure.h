#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dataset/dataset.h"

namespace goldsmith::dataset {

enum class Exposure : std::uint8_t {
  none,
  seen,    // It has been on the tuning side.
  linked,  // A linked tuning row was there before it, or on a branch without it.
};

// For each of the tip's rows that is in the holdout, whether tuning may have seen it. It reads the
// history, since plain git can move and merge rows, and so throws InputError in a shallow clone.
std::vector<Exposure> exposure_of(const Dataset& dataset, std::span<const Row> rows);

}  // namespace goldsmith::dataset
