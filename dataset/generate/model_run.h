#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "generator/model/engine.h"
#include "llm/connection.h"
#include "schema/run.h"

namespace goldsmith::dataset {

struct ModelOptions : llm::Access {
  std::string verify_model;
  std::string verify_base_url;
  std::string language;
  std::string about;
  std::string examples;
  std::string prompts;
};

// The calls that are still to be made, as far as can be told without making them.
struct Estimate {
  std::size_t calls = 0;
  llm::Tokens tokens;
};

struct ModelReport {
  llm::Usage usage;
  std::size_t requests_written = 0;  // To the batch file. The run goes on once they are answered.
  Estimate estimate;
  std::string halted_by;
};

// The model engine with all that a run keeps between commands: its plan, its replies, its batches.
class ModelRun {
 public:
  // Throws InputError for a bad option or a missing key, before any work is done.
  ModelRun(ModelOptions options, const std::string& encoding, bool is_dry);

  void describe(Run& run) const;

  // `identity` is equal for the same command on the same documents. `home` is where the plan and,
  // by default, the cache are kept.
  generator::Outcome run(const generator::Job& job, generator::Topics& topics,
                         const std::string& identity, const fs::path& home);
  // Call once the rows are committed: a finished plan goes, and one that a cap cut short stays.
  void settle(const generator::Outcome& outcome, const generator::Corpus& corpus);

  [[nodiscard]] const ModelReport& report() const { return report_; }

 private:
  ModelOptions options_;
  bool is_dry_;
  generator::ModelSetup setup_;
  generator::Plan plan_;
  fs::path plan_file_;
  ModelReport report_;
};

}  // namespace goldsmith::dataset
