#pragma once

#include <string>
#include <vector>

#include "cli/command.h"
#include "dataset/slice.h"

namespace goldsmith::cli {

// The options that choose rows, for every command that takes them.
class Selectors {
 public:
  void declare(Options& options);
  // For commands that only read: a release or an earlier revision, and a sample.
  void declare_with_versions(Options& options);

  [[nodiscard]] dataset::Selection selection() const;

 private:
  dataset::Selection selection_;
  std::vector<std::string> kinds_;
  std::vector<std::string> statuses_;
};

// The chosen rows. Says what the holdout guard left out.
dataset::Slice select_and_say(const dataset::Dataset& dataset, const dataset::Selection& selection,
                              Reporter& reporter);

}  // namespace goldsmith::cli
