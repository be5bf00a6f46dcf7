#pragma once

#include <string>

#include "base/files.h"

namespace goldsmith::dataset {

// `option` if given, else GOLDSMITH_DATASET, else the dataset that we stand in, else ./golden.
fs::path locate(const std::string& option);

bool is_dataset(const fs::path& folder);

// Throws InputError unless `folder` is a dataset, or a place where one can safely be made.
void require_room_for_dataset(const fs::path& folder);

// The steps that make a new dataset a submodule of the repository around it; empty if there is
// none.
std::string submodule_advice(const fs::path& folder);

}  // namespace goldsmith::dataset
