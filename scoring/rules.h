#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/reporter.h"
#include "scoring/scores.h"

namespace goldsmith::scoring {

// A floor for a metric or, where lower is better, a ceiling.
struct Threshold {
  Stage stage;
  std::string metric;
  double limit = 0;
  std::string dimension;  // With `value`, the class of rows that it is for; empty for all.
  std::string value;
};

// The [gate] and [graders] tables of goldsmith.toml.
struct Rules {
  std::vector<Threshold> thresholds;
  std::size_t min_rows = 20;
  std::size_t max_regressions = 0;
  double max_outdated = 0.1;
  double max_undecided = 0.5;
  std::vector<Rubric> rubrics;
};

// Throws InputError, with the line, for anything unknown: a misspelt threshold must not pass
// unseen.
Rules parse_rules(std::string_view toml);

// For a command without a model: says so if that leaves graders out.
void note_unrun_graders(const Rules& rules, Reporter& reporter);

}  // namespace goldsmith::scoring
