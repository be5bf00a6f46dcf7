#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "schema/names.h"

namespace goldsmith {

// The weight of each kind that a run is asked for.
using KindMix = std::map<Kind, double>;

struct ReaderSettings {
  std::vector<std::string> include;
  std::vector<std::string> exclude;
  std::string prefix;
  std::string encoding = "UTF-8";

  bool operator==(const ReaderSettings&) const = default;
};

struct ModelRecord {
  std::string writer;
  std::string checker;
  std::string prompt_version;
  std::string language;
  std::string about;
  std::string examples_hash;  // Real queries may be personal, so they are not stored.
};

struct InputFile {
  std::string name;
  std::string format;
};

// How a batch of rows came to be. It holds no clock time, so equal inputs give equal bytes.
struct Run {
  std::string id;
  std::string goldsmith_version;
  std::string engine;
  std::uint64_t seed = 0;
  std::string corpus_version;
  std::vector<std::string> roots;
  ReaderSettings reader;
  KindMix kinds;
  double holdout_share = 0;
  std::size_t rows_asked = 0;
  std::size_t rows_added = 0;
  ModelRecord model;  // Empty for the built-in engine.
  std::vector<InputFile> files;
  // What imported rows refer to and the dataset lacked: paths in corpus/ and runs/, and parents.
  std::vector<std::string> absent;
};

}  // namespace goldsmith
