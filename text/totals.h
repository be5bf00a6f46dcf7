#pragma once

#include <span>

#include "text/table.h"

namespace goldsmith::text {

// How many of the rows below a header are data, and not the sums, averages and notes at the foot.
std::size_t rows_above_totals(std::span<const Cells> rows);

}  // namespace goldsmith::text
