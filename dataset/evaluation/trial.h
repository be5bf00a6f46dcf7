#pragma once

#include <cstddef>
#include <string>

#include "dataset/evaluation/cases.h"
#include "scoring/application/application.h"

namespace goldsmith::dataset {

struct TrialOptions {
  Selection selection;
  scoring::Target target;
  fs::path output;
  std::size_t cut = 5;
  bool with_fixtures = false;
  bool diagnoses = false;
  bool retries_failed = false;  // Keep the good results that `output` has.
};

struct Trial {
  std::size_t rows = 0;
  std::size_t resumed = 0;
  std::size_t failed = 0;
  std::size_t replayed = 0;
  std::size_t not_applicable = 0;
  std::size_t outdated = 0;
  std::string first_error;
};

// What the application would be asked, each with the name of its fixture if it has one.
std::vector<Json> requests_of(const Dataset& dataset, const TrialOptions& options);

// Puts the slice to the application, and writes the results file. Replies are kept beside it as
// they arrive, so the same command goes on after an interruption. Throws OutsideError if every row
// fails.
Trial run_trial(const Dataset& dataset, const TrialOptions& options, Reporter& reporter);

}  // namespace goldsmith::dataset
