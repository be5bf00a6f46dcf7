#pragma once

#include <string>
#include <vector>

#include "base/files.h"
#include "base/reporter.h"
#include "schema/document.h"
#include "schema/run.h"

namespace goldsmith::generator {

struct Skipped {
  std::string path;
  std::string cause;
  bool has_no_reader = false;
};

struct Reading {
  std::vector<Document> documents;  // Sorted by id.
  std::vector<std::string> roots;
  std::vector<Skipped> skipped;
};

// Reads the documents in these folders and files, leaving out hidden ones and datasets. A file that
// cannot be read is skipped. Throws InputError for a missing path, and for one id from two places.
Reading read_folders(const std::vector<fs::path>& paths, const ReaderSettings& settings,
                     Reporter& reporter);

}  // namespace goldsmith::generator
