#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "scoring/rules.h"
#include "scoring/scores.h"

namespace goldsmith::scoring {

struct Check {
  std::string stage;  // Empty for one that is not about a stage.
  std::string name;
  bool passed = false;
  std::string detail;
};

// One metric, on the rows that have it in both runs.
struct Shift {
  Metric metric;
  double before = 0;
  double after = 0;
  std::size_t better = 0;
  std::size_t worse = 0;
  double p_value = 1;

  [[nodiscard]] bool is_beyond_noise() const { return p_value < 0.05; }
};

struct Comparison {
  std::size_t shared = 0;  // Rows that both runs have, unchanged.
  std::vector<Shift> shifts;
  std::vector<const RowScore*> worse;  // They fail, and did not.
  std::vector<std::string> changed_pins;
};

struct Verdict {
  std::vector<Check> checks;
  std::optional<Comparison> comparison;
  std::vector<const RowScore*> failed_must_pass;
  std::vector<std::string> warnings;

  [[nodiscard]] bool passed() const;
};

// A lexical estimate fails a row here only if a threshold names its metric. `baseline` may be null.
// Throws InputError if it was graded differently. The verdict points into `scores`.
Verdict gate(const Scores& scores, const Rules& rules, const Scores* baseline);

}  // namespace goldsmith::scoring
