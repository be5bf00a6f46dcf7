#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "dataset/export/passages.h"

namespace goldsmith::dataset {

// Fixed contexts for a question, and what a generator should do when it is given just those.
struct Fixture {
  std::string name;
  std::vector<std::string> contexts;
  Expect expect;
  std::string answer;
};

// As many of correct, insufficient, contradictory, distractors and answer_last as the row allows.
std::vector<Fixture> fixtures_of(const Row& row, const Passages& passages, std::uint64_t seed);

}  // namespace goldsmith::dataset
