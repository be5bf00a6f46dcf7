#pragma once

#include <optional>
#include <string>

#include "base/files.h"
#include "llm/model.h"

namespace goldsmith::llm {

// The hash of the model's label, the prompt and the schema. Addresses and keys play no part.
std::string key_of(const Request& request);

// Completions on disk, one file each, so that a killed run loses none and CI can keep the folder.
// Without a folder, it keeps nothing.
class Cache {
 public:
  explicit Cache(fs::path folder) : folder_(std::move(folder)) {}

  // nullopt also for a damaged entry.
  [[nodiscard]] std::optional<Completion> find(const std::string& key) const;
  void keep(const std::string& key, const Completion& completion) const;
  void forget(const std::string& key) const;

 private:
  [[nodiscard]] fs::path file_of(const std::string& key) const { return folder_ / (key + ".json"); }

  fs::path folder_;
};

}  // namespace goldsmith::llm
