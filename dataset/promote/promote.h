#pragma once

#include "dataset/promote/gaps.h"
#include "dataset/promote/production.h"

namespace goldsmith::dataset {

struct PromoteOptions {
  TraceOptions traces;
  bool all = false;
  std::uint64_t limit = 0;
  std::optional<double> holdout_share;  // The dataset's own, if not given.
};

// A failure whose question a row has already.
struct Recurrence {
  std::string id;
  bool holdout = false;
  Status status = Status::draft;
  bool is_same_trace = false;  // The row was promoted from it.
  Row failure;
};

// What promoting would do. All of it is redacted.
struct Promotion {
  std::size_t traces = 0;
  std::size_t failures = 0;
  std::vector<Row> rows;  // Failures first, and the most frequent first.
  std::size_t beyond_limit = 0;
  std::vector<Recurrence> recurrences;
  std::map<std::string, std::size_t> ignored_scores;  // How many traces have each.
  Gaps gaps;
  std::size_t requests_written = 0;  // To the batch file. The rest is not final until it is 0.
  std::string corpus;                // The id of the tree that the rows point into.
};

// Writes nothing but a model's replies to the cache.
Promotion plan_promotion(const PromoteOptions& options, Reporter& reporter);

// Commits `rows`, which are some of the plan's, and leaves in it those that entered. Creates the
// dataset if need be. Returns the commit's id; empty if no row entered.
std::string commit_promotion(const PromoteOptions& options, const Promotion& plan,
                             std::vector<Row>& rows, Reporter& reporter);

}  // namespace goldsmith::dataset
