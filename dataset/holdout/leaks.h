#pragma once

#include <string>
#include <vector>

#include "dataset/dataset.h"
#include "llm/model.h"

namespace goldsmith::dataset {

struct Leak {
  std::string place;  // A file and line, or a tuning row's id.
  std::string held;   // The holdout row's id.
  std::string release;
  std::string reason;
  std::string text;
  std::string held_text;
  double similarity = 0;  // Above 0 for a match by meaning.
};

struct LeakOptions {
  std::vector<fs::path> files;
  std::string encoding = "UTF-8";
  std::optional<llm::Model> embedding_model;
  double similarity = 0.9;
  std::string cache_dir;
};

// Where the files have a question of the holdout or of any release. Without files, the tuning rows
// in use that are linked to one.
std::vector<Leak> find_leaks(const Dataset& dataset, const LeakOptions& options,
                             Reporter& reporter);

// Stores links between rows, so that the guard obeys them offline. Returns the commit's id.
std::string confirm_links(Dataset& dataset, const std::vector<ConfirmedLink>& links);

}  // namespace goldsmith::dataset
