#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/reporter.h"
#include "dataset/edition.h"
#include "schema/settings.h"
#include "store/commit.h"

namespace goldsmith::dataset {

// A dataset at the commit that was its tip when it was opened. Opening it first finishes an
// interrupted commit, and commits what reviewers have decided.
class Dataset {
 public:
  // Both throw InputError if there is none in `folder`. The second waits for other writers, and
  // holds them off while it lives.
  static Dataset open(const fs::path& folder);
  static Dataset open_to_write(const fs::path& folder, Reporter& reporter);
  // Creates the folder's repository if there is none; it becomes a dataset with its first commit.
  static Dataset open_or_create(const fs::path& folder, Reporter& reporter);

  [[nodiscard]] const store::Repository& repository() const { return repository_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }

  // goldsmith.toml as it is on disk, so that a setting can be tried before it is committed.
  [[nodiscard]] std::string working_settings() const;

  // Throws InputError if writing to `path` would change the dataset's own files.
  void require_outside(const fs::path& path) const;
  // Where a model's replies are kept: `chosen`, unless that is empty.
  [[nodiscard]] fs::path cache_folder(const std::string& chosen) const {
    return chosen.empty() ? repository_.private_folder() / "cache" : fs::path(chosen);
  }

  [[nodiscard]] const Edition& tip() const { return tip_; }
  // Moves to the present tip, and returns whether that is another.
  bool follow_tip();
  // Newest first. Throws InputError in a shallow clone.
  [[nodiscard]] std::vector<store::CommitInfo> history() const {
    return repository_.history(tip_.snapshot().commit());
  }
  // The tip with any uncommitted edits.
  [[nodiscard]] Edition working() const;
  // At a git revision, the commit that froze a release, or the tip for "". Throws InputError if
  // there is none.
  [[nodiscard]] Edition at(const std::string& revision) const;

  // Returns the commit's id; empty if nothing differs. `more` is for large texts and removals.
  std::string commit(const Files& files, const std::string& message, store::Changes more = {},
                     const std::string& tag = "");

 private:
  void commit_decisions();

  Dataset(std::optional<store::WriteLock> lock, const fs::path& folder, Reporter* reporter);

  std::optional<store::WriteLock> lock_;
  store::Repository repository_;
  Edition tip_;
  Settings settings_;
  bool is_new_ = false;
  Reporter* reporter_;  // Null unless it was opened to write.
};

}  // namespace goldsmith::dataset
