#pragma once

#include <string>
#include <vector>

#include "dataset/dataset.h"

namespace goldsmith::dataset {

struct Event {
  store::CommitInfo commit;
  std::string change;  // What the commit did to the row: "added", "changed status, answer".
};

// Newest first: every commit or, given a row's id, those that changed that row.
std::vector<Event> history_of(const Dataset& dataset, const std::string& id = "");

}  // namespace goldsmith::dataset
