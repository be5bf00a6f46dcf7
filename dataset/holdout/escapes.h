#pragma once

#include <set>
#include <string>

#include "dataset/dataset.h"

namespace goldsmith::dataset {

// The ids of rows that some commit took out of the holdout, as plain git can with a revert or a
// conflict. A shallow clone cannot tell. What has been read is remembered in the git directory.
std::set<std::string> escaped_rows(const Dataset& dataset);

}  // namespace goldsmith::dataset
