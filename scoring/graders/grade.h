#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "schema/row.h"
#include "scoring/scores.h"

namespace goldsmith::scoring {

struct Answer {
  const Row& row;
  const std::string& text;
  std::optional<std::vector<std::string>> contexts;  // What the model had, if that is known.
};

// What the graders make of one answer.
struct Grade {
  Values values;
  std::set<std::string> undecided;
  std::set<std::string> failed;
  std::string failure_point;
  std::string reason;

  // The first failure gives the failure point and the reason.
  void fail(const std::string& metric, const char* point, std::string why) {
    if (failed.empty()) {
      failure_point = point;
      reason = std::move(why);
    }
    failed.insert(metric);
  }
};

// The metric that says whether an answer did what a row expects.
const char* metric_for(Expect expect);

// Records whether the answer did that; nullopt is undecided.
void record_behaviour(const Row& row, std::optional<bool> is_right, bool refuses, const char* point,
                      const std::string& why, Grade& grade);

// Needs no model. It fails only what it is fairly sure of, and leaves the rest undecided.
Grade grade_by_words(const Answer& answer);

void check_assertions(const Answer& answer, Grade& grade);

}  // namespace goldsmith::scoring
