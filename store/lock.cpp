#include "store/lock.h"

#include <fcntl.h>
#include <sys/file.h>

#include "base/error.h"

namespace goldsmith::store {

WriteLock::WriteLock(const fs::path& folder) : folder_(folder, O_RDONLY | O_DIRECTORY) {}

WriteLock::WriteLock(const fs::path& folder, Reporter& reporter) : WriteLock(folder) {
  if (::flock(folder_.get(), LOCK_EX | LOCK_NB) == 0) return;
  reporter.note("Waiting for another goldsmith command to finish writing.");
  if (::flock(folder_.get(), LOCK_EX) != 0) throw OutsideError("cannot lock {}", folder.string());
}

std::optional<WriteLock> WriteLock::if_free(const fs::path& folder) {
  WriteLock lock(folder);
  if (::flock(lock.folder_.get(), LOCK_EX | LOCK_NB) != 0) return std::nullopt;
  return lock;
}

}  // namespace goldsmith::store
