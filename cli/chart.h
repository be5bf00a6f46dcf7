#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "dataset/coverage.h"
#include "schema/json.h"

namespace goldsmith::cli {

// A bar for each count, in order.
void print_chart(std::string_view title, std::span<const dataset::Count> counts);

// The same for topics or documents, most covered first: at most `most` bars, then at most `most` of
// those that have no question yet.
void print_coverage(std::string_view title, std::span<const dataset::Count> counts,
                    std::size_t most);

// An array of {name, rows, passages}.
Json coverage_json(std::span<const dataset::Count> counts);

}  // namespace goldsmith::cli
