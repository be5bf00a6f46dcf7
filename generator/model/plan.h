#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "base/files.h"
#include "generator/corpus/corpus.h"

namespace goldsmith::generator {

// What one drafting call is asked for: up to three rows from a passage, or from a linked pair.
struct Order {
  std::vector<PassageId> passages;
  std::vector<Kind> kinds;
  std::vector<std::string> asked;  // Questions that these passages already have.
  std::string parent;              // The id of the row to evolve, if any.
};
using Wave = std::vector<Order>;

// A run's orders. They depend on the rows that the dataset had at the time, so they are saved
// before any call: the same command then makes the same requests again, and finds them in the
// cache.
struct Plan {
  std::vector<Wave> waves;
  std::map<Kind, std::size_t> committed;  // By a run that a cap cut short.
};

// An empty plan if there is no such file, or if it does not fit the corpus.
Plan load_plan(const fs::path& file, const Corpus& corpus);
void save_plan(const Plan& plan, const fs::path& file, const Corpus& corpus);

}  // namespace goldsmith::generator
