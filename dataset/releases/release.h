#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "dataset/dataset.h"

namespace goldsmith::dataset {

inline constexpr const char* kManifestFile = "manifest.json";

struct Manifest {
  std::string name;
  std::string goldsmith_version;
  std::size_t rows = 0;
  std::size_t draft_rows = 0;
  std::size_t documents = 0;
  std::string corpus_version;
  std::map<std::string, std::size_t> left_out;  // Holdout rows, by reason.
  std::map<std::string, std::string> files;     // SHA-256 by path.
  std::string hash;  // Of the manifest's own file, which does not hold it.
};

std::string to_manifest_file(const Manifest& manifest);
// Throws OutsideError if it is missing or damaged.
Manifest manifest_of(const Edition& release, const std::string& name);

// How a release's files differ from its manifest.
std::vector<std::string> damage_to(const Edition& release, const std::string& name);

// The release called NAME or NAME@HASH. Throws InputError if there is none, and OutsideError if it
// has changed since it was frozen.
Edition open_release(const Dataset& dataset, const Edition& edition,
                     const std::string& name_and_hash);

// The commit that first held each release there has ever been. In a shallow clone, only those
// that a tag gives.
std::map<std::string, std::string> freezing_commits(const Dataset& dataset);

}  // namespace goldsmith::dataset
