#include "store/git.h"

#include <openssl/evp.h>

#include "base/error.h"

namespace goldsmith::store::git {

void start() {
  [[maybe_unused]] static const int kStarted = [] {
    git_libgit2_init();
    // A folder of thousands of documents is one large tree, which libgit2 would parse anew for
    // every path below it.
    git_libgit2_opts(GIT_OPT_SET_CACHE_OBJECT_LIMIT, GIT_OBJECT_TREE, std::size_t{64} << 20U);
    // read_blob() checks the hash itself, with a SHA-1 several times as fast as libgit2's.
    git_libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0);
    // Mapped packs count as the process's memory.
    git_libgit2_opts(GIT_OPT_SET_MWINDOW_SIZE, std::size_t{8} << 20U);
    git_libgit2_opts(GIT_OPT_SET_MWINDOW_MAPPED_LIMIT, std::size_t{64} << 20U);
    // libgit2 flushes nothing by default, and reads this option when a repository opens.
    return git_libgit2_opts(GIT_OPT_ENABLE_FSYNC_GITDIR, 1);
  }();
}

void check(int code, std::string_view action) {
  if (code >= 0) return;
  const git_error* error = git_error_last();
  throw OutsideError("cannot {}: {}", action, error != nullptr ? error->message : "git failed");
}

std::string hex(const git_oid& id) { return git_oid_is_zero(&id) != 0 ? "" : git_oid_tostr_s(&id); }

git_oid parse_id(const std::string& hex) {
  git_oid id{};
  if (!hex.empty()) check(git_oid_fromstr(&id, hex.c_str()), "read an object id");
  return id;
}

git_oid sha1(std::initializer_list<std::string_view> parts) {
  const Owned<EVP_MD_CTX, EVP_MD_CTX_free> digest(EVP_MD_CTX_new());
  git_oid id{};
  bool ok = EVP_DigestInit(digest.get(), EVP_sha1()) == 1;
  for (const std::string_view part : parts)
    ok = ok && EVP_DigestUpdate(digest.get(), part.data(), part.size()) == 1;
  if (!ok || EVP_DigestFinal(digest.get(), id.id, nullptr) != 1)
    throw OutsideError("OpenSSL has no SHA-1");
  return id;
}

std::string blob_id(std::string_view content) {
  return hex(sha1({fmt::format("blob {}{}", content.size(), '\0'), content}));
}

Commit commit(git_repository* repository, const std::string& id) {
  const git_oid oid = parse_id(id);
  return make<Commit>("read a commit", git_commit_lookup, repository, &oid);
}

Tree tree_of(git_repository* repository, const std::string& commit_id) {
  if (commit_id.empty()) return nullptr;
  return make<Tree>("read a tree", git_commit_tree, commit(repository, commit_id).get());
}

std::string id_at(const git_tree* tree, const std::string& path) {
  if (tree == nullptr) return "";
  git_tree_entry* found = nullptr;
  const int code = git_tree_entry_bypath(&found, tree, path.c_str());
  const TreeEntry entry(found);
  // A missing object is also "not found", but a damaged store must never look like an empty one.
  if (code == GIT_ENOTFOUND && git_error_last()->klass == GIT_ERROR_TREE) return "";
  check(code, "read " + path);
  return hex(*git_tree_entry_id(entry.get()));
}

std::string read_blob(git_repository* repository, const std::string& id) {
  const git_oid oid = parse_id(id);
  const auto blob = make<Blob>("read a stored file", git_blob_lookup, repository, &oid);
  std::string content(static_cast<const char*>(git_blob_rawcontent(blob.get())),
                      static_cast<std::size_t>(git_blob_rawsize(blob.get())));
  if (blob_id(content) != id)
    throw OutsideError("the stored file {} is damaged. Run: git fsck", id);
  return content;
}

std::vector<Difference> differences(git_repository* repository, const std::string& old_commit,
                                    const std::string& new_commit) {
  const auto diff = make<Diff>(
      "compare commits", git_diff_tree_to_tree, repository, tree_of(repository, old_commit).get(),
      tree_of(repository, new_commit).get(), static_cast<const git_diff_options*>(nullptr));
  std::vector<Difference> found;
  for (std::size_t i = 0; i < git_diff_num_deltas(diff.get()); ++i) {
    const git_diff_delta* delta = git_diff_get_delta(diff.get(), i);
    found.push_back({delta->new_file.path, hex(delta->old_file.id), hex(delta->new_file.id)});
  }
  return found;
}

}  // namespace goldsmith::store::git
