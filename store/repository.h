#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/files.h"

struct git_repository;
struct git_tree;

namespace goldsmith::store {

struct StoredFile {
  std::string path;
  std::string id;  // Changes whenever the content does.
};

// The files of one commit. It must not outlive its Repository.
class Snapshot {
 public:
  // An empty `commit` is the state before the first one.
  Snapshot(git_repository* repository, std::string commit);

  [[nodiscard]] const std::string& commit() const { return commit_; }
  // The same files, but read from the working folder wherever the copy there has the right hash,
  // which saves unpacking them.
  [[nodiscard]] Snapshot helped_by(const Descriptor& work_tree) const;
  // The files below a folder, as if they were all. Its commit() is empty.
  [[nodiscard]] Snapshot within(const std::string& folder) const;
  // The names in a folder.
  [[nodiscard]] std::vector<std::string> names_in(const std::string& folder) const;
  // The id of a file or folder; empty if it is absent.
  [[nodiscard]] std::string id_of(const std::string& path) const;
  // nullopt: no such file. A store that cannot answer throws.
  [[nodiscard]] std::optional<std::string> read(const std::string& path) const;
  // The files at any depth below `folder` ("" for all) whose names end in `suffix`, in git's order.
  [[nodiscard]] std::vector<StoredFile> list(const std::string& folder,
                                             std::string_view suffix) const;

 private:
  git_repository* repository_;
  std::string commit_;
  std::shared_ptr<git_tree> tree_;
  const Descriptor* work_tree_ = nullptr;
  std::string prefix_;  // Where its files are in the work tree.
};

struct CommitInfo {
  std::string id;
  std::string parent;  // The first one; empty if there is none.
  std::string merged;  // The second one, if it is a merge.
  std::string author;
  std::int64_t time = 0;  // Seconds since 1970.
  std::string message;
};

// A git repository whose work tree is the dataset's folder, never one that merely encloses it.
class Repository {
 public:
  explicit Repository(const fs::path& folder);
  // The repository appears whole or not at all. Both calls need the folder's WriteLock.
  static void initialise(const fs::path& folder);
  static void clear_interrupted(const fs::path& folder);

  [[nodiscard]] const fs::path& folder() const { return folder_; }
  // Goldsmith's own folder inside the git directory. It may not exist yet.
  [[nodiscard]] fs::path private_folder() const;
  [[nodiscard]] git_repository* handle() const { return handle_.get(); }
  [[nodiscard]] const Descriptor& work_tree() const { return *work_tree_; }

  [[nodiscard]] Snapshot tip() const;
  [[nodiscard]] Snapshot at(const std::string& commit) const { return {handle(), commit}; }
  // The commit that git means by `revision`; empty if there is none.
  [[nodiscard]] std::string resolve(const std::string& revision) const;
  // Throws InputError if a shallow clone lacks the commit's parent.
  [[nodiscard]] CommitInfo describe(const std::string& commit) const;
  [[nodiscard]] bool is_shallow() const;
  // Whether `commit` is `ancestor` or descends from it.
  [[nodiscard]] bool includes(const std::string& commit, const std::string& ancestor) const;
  // Newest first, without `since` and its ancestors. Throws InputError in a shallow clone, whose
  // history would mislead.
  [[nodiscard]] std::vector<CommitInfo> history(const std::string& tip,
                                                const std::string& since = "") const;
  // The paths below `folder` ("" for all) whose working copy differs from the tip.
  [[nodiscard]] std::vector<std::string> uncommitted(const std::string& folder) const;

 private:
  fs::path folder_;
  std::shared_ptr<Descriptor> work_tree_;
  std::shared_ptr<git_repository> handle_;
};

// The id that a file with this content would have.
std::string id_of_content(std::string_view content);

struct Enclosing {
  fs::path folder;
  bool has_submodule_there = false;
  bool ignores_it = false;
};

// The repository, if any, whose work tree holds the canonical path `folder`.
std::optional<Enclosing> enclosing_repository(const fs::path& folder);

}  // namespace goldsmith::store
