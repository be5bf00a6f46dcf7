#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "base/reporter.h"
#include "schema/run.h"

namespace goldsmith::dataset {

struct ImportOptions {
  fs::path dataset;
  std::vector<fs::path> files;
  std::string format;  // Empty to recognise each file's.
  std::string encoding = "UTF-8";
  std::string queries;
  std::string id_prefix;
  std::vector<std::string> mappings;
  std::vector<std::string> tags;
  std::optional<double> holdout_share;  // The dataset's own, if not given.
  bool skip_bad = false;
  bool dry_run = false;
};

struct Imported {
  // A record, by its place, and the row that it repeats.
  struct Repeat {
    std::string place;
    std::string id;
  };

  std::string commit;  // Empty if nothing was committed.
  std::vector<InputFile> files;
  std::size_t rows = 0;
  std::size_t holdout_rows = 0;
  std::size_t unlabelled_rows = 0;
  std::size_t stale_rows = 0;
  std::size_t documents = 0;
  std::size_t quotes_anchored = 0;
  std::size_t quotes_not_found = 0;
  std::size_t duplicates = 0;
  std::size_t duplicates_of_retired = 0;
  std::vector<Repeat> other_answers;
  std::vector<Repeat> moved_to_holdout;
  std::vector<std::string> bad_records;
};

// Admits the files' rows in one commit, creating the dataset if need be. Without `skip_bad`, a bad
// record throws InputError and nothing is committed.
Imported import_files(const ImportOptions& options, Reporter& reporter);

}  // namespace goldsmith::dataset
