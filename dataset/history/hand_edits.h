#pragma once

#include <string>
#include <vector>

#include "dataset/history/diff.h"

namespace goldsmith::dataset {

struct HandEdits {
  std::vector<std::string> paths;
  Difference difference;
  std::vector<std::string> problems;  // What stands in the way of committing them.
};

HandEdits hand_edits(const Dataset& dataset);

// Returns the commit's id; empty if there are no edits. Throws InputError if they have a problem.
std::string commit_hand_edits(Dataset& dataset, const std::string& message);

}  // namespace goldsmith::dataset
