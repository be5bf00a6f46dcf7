#pragma once

#include <string>
#include <vector>

#include "dataset/dataset.h"

// Finds a few rows through the index, in a time that hardly grows with the dataset.
namespace goldsmith::dataset {

// Spares the next command the wait, after a commit of many rows.
void update_index(const Dataset& dataset);

// The whole id that is, or starts with, `id`. Throws InputError if there is not exactly one.
std::string full_id(const Dataset& dataset, const Edition& edition, const std::string& id);

// The paths of the files that hold any of the rows.
std::vector<std::string> files_holding(const Dataset& dataset, const Edition& edition,
                                       const std::vector<std::string>& ids);

// Those of the rows that are in the tip's holdout.
std::vector<std::string> held_among(const Dataset& dataset, const std::vector<std::string>& ids);

Row find_row(const Dataset& dataset, const Edition& edition, const std::string& id);

// The id of another row that entered with this row's present question; empty if there is none.
std::string twin_of(const Dataset& dataset, const Row& row);

}  // namespace goldsmith::dataset
