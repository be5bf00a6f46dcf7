#pragma once

#include <string_view>
#include <vector>

#include "dataset/history/diff.h"
#include "schema/json.h"

// Rows and their changes, for a person or as JSON. Without `reveal`, a holdout row shows no text.
namespace goldsmith::cli {

void print_row(const Row& row);

void print_difference(const dataset::Difference& difference, bool reveal);
Json difference_json(const dataset::Difference& difference, bool reveal);

// Rows that a change of documents has put in doubt: why, with the old and the new text.
void print_doubts(std::string_view title, const std::vector<Row>& rows, bool reveal);
Json doubts_json(const std::vector<Row>& rows, bool reveal);

Json releases_json(const dataset::Dataset& dataset);

}  // namespace goldsmith::cli
