#pragma once

#include "dataset/promote/production.h"
#include "generator/corpus/leads.h"

namespace goldsmith::dataset {

// The traces that ask one question.
struct Candidate {
  struct Asking {
    std::size_t trace;
    std::string reason;  // Empty for ordinary traffic.
    std::string detail;  // What a grader said.
    bool has_correction;
    bool is_plain;  // It has no placeholder.
  };

  std::uint64_t gist;
  std::vector<Asking> askings;  // The most telling first: failed, corrected, plain, recent.

  [[nodiscard]] bool has_failed() const { return !askings[0].reason.empty(); }
};

struct Survey {
  std::size_t traces = 0;
  std::size_t failures = 0;
  std::vector<Candidate> candidates;  // Failures first, and the most frequent first.
  std::map<std::string, std::size_t> ignored_scores;
  std::vector<std::string> queries;  // Of an even sample of all the traces.
};

// Grades every trace, and groups the failures or, with `all`, everything.
Survey survey(Production& production, const generator::Leads& leads, bool all, Reporter& reporter);

// Redacted, with the history that a row of it needs, and without the texts that it was given.
traces::Trace for_a_row(traces::Trace trace, const traces::Redactor& redactor);

}  // namespace goldsmith::dataset
