#pragma once

#include <optional>

#include "base/files.h"
#include "base/reporter.h"

namespace goldsmith::store {

// The right to write to a dataset: an flock on its folder, which dies with the process.
class WriteLock {
 public:
  // Waits its turn, and says so.
  WriteLock(const fs::path& folder, Reporter& reporter);
  // nullopt if another writer is at work.
  static std::optional<WriteLock> if_free(const fs::path& folder);

 private:
  explicit WriteLock(const fs::path& folder);

  Descriptor folder_;
};

}  // namespace goldsmith::store
