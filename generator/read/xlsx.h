#pragma once

#include <vector>

#include "base/files.h"
#include "text/table.h"

namespace goldsmith::generator {

// The visible sheets, without empty rows. Dates are in ISO form, and percentages have their sign.
std::vector<text::Table> read_sheets(const fs::path& path);

}  // namespace goldsmith::generator
