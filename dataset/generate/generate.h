#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "dataset/generate/model_run.h"
#include "dataset/slice.h"
#include "generator/engine.h"
#include "generator/read/folders.h"

namespace goldsmith::dataset {

struct GenerateOptions {
  fs::path dataset;
  std::vector<fs::path> corpus;
  ReaderSettings reader;
  std::size_t rows = 100;
  KindMix kinds = generator::default_mix();
  std::uint64_t seed = 0;
  std::optional<double> holdout_share;  // The dataset's own, if not given.
  bool dry_run = false;
  std::optional<ModelOptions> model;
  std::optional<Selection> from;  // The rows to evolve.
};

struct Generated {
  std::string run;
  std::string commit;  // Empty if nothing was committed.
  std::size_t documents = 0;
  std::size_t documents_added = 0;
  std::size_t documents_updated = 0;
  std::size_t documents_not_in_english = 0;
  std::vector<generator::Skipped> skipped;
  std::size_t topics = 0;
  std::size_t rows = 0;
  std::size_t holdout_rows = 0;
  std::size_t stale_rows = 0;
  std::size_t doubted_rows = 0;
  generator::Outcome kinds;
  std::optional<ModelReport> model;
};

// Reads the documents, generates rows from them, and commits both, creating the dataset if need be.
Generated generate(const GenerateOptions& options, Reporter& reporter);

}  // namespace goldsmith::dataset
