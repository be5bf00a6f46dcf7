#pragma once

#include <git2.h>

#include <string>
#include <string_view>
#include <vector>

#include "base/owned.h"

// libgit2's handles and errors, for the files of store/ alone.
namespace goldsmith::store::git {

using Blob = Owned<git_blob, git_blob_free>;
using Commit = Owned<git_commit, git_commit_free>;
using Diff = Owned<git_diff, git_diff_free>;
using Index = Owned<git_index, git_index_free>;
using Odb = Owned<git_odb, git_odb_free>;
using Reference = Owned<git_reference, git_reference_free>;
using Signature = Owned<git_signature, git_signature_free>;
using Tree = Owned<git_tree, git_tree_free>;
using TreeEntry = Owned<git_tree_entry, git_tree_entry_free>;

// Starts libgit2 once, with durable writes.
void start();

// Throws OutsideError with libgit2's reason if `code` is a failure.
void check(int code, std::string_view action);

// Calls a libgit2 function whose first parameter receives a new object.
template <typename Handle, typename Function, typename... Args>
Handle make(std::string_view action, Function function, Args... args) {
  typename Handle::pointer made = nullptr;
  check(function(&made, args...), action);
  return Handle(made);
}

// Ids are hexadecimal strings outside this folder; the empty string is git's zero id.
std::string hex(const git_oid& id);
git_oid parse_id(const std::string& hex);
git_oid sha1(std::initializer_list<std::string_view> parts);
std::string blob_id(std::string_view content);

Commit commit(git_repository* repository, const std::string& id);
// Null for the empty id.
Tree tree_of(git_repository* repository, const std::string& commit_id);
// Empty if the tree is null or lacks the path.
std::string id_at(const git_tree* tree, const std::string& path);
// Throws OutsideError unless the content has that id.
std::string read_blob(git_repository* repository, const std::string& id);

struct Difference {
  std::string path;
  std::string old_id;
  std::string new_id;
};
std::vector<Difference> differences(git_repository* repository, const std::string& old_commit,
                                    const std::string& new_commit);

}  // namespace goldsmith::store::git
