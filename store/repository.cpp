#include "store/repository.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/strings.h"
#include "store/git.h"

namespace goldsmith::store {
namespace {

constexpr const char* kWorkshop = ".goldsmith-new";

void collect(git_repository* repository, const git_oid& tree_id, const std::string& prefix,
             std::string_view suffix, std::vector<StoredFile>& files) {
  const auto tree = git::make<git::Tree>("read " + prefix, git_tree_lookup, repository, &tree_id);
  for (std::size_t i = 0; i < git_tree_entrycount(tree.get()); ++i) {
    const git_tree_entry* entry = git_tree_entry_byindex(tree.get(), i);
    const std::string path = prefix + git_tree_entry_name(entry);
    if (git_tree_entry_type(entry) == GIT_OBJECT_TREE) {
      collect(repository, *git_tree_entry_id(entry), path + "/", suffix, files);
    } else if (path.ends_with(suffix)) {
      files.push_back({path, git::hex(*git_tree_entry_id(entry))});
    }
  }
}

[[noreturn]] void fail_shallow() {
  throw InputError("this is a shallow clone, without history. Run: git fetch --unshallow");
}

bool belongs_to_someone_else(const fs::path& path) {
  struct stat status{};
  return ::stat(path.c_str(), &status) == 0 && status.st_uid != ::geteuid();
}

}  // namespace

Snapshot::Snapshot(git_repository* repository, std::string commit)
    : repository_(repository),
      commit_(std::move(commit)),
      tree_(git::tree_of(repository, commit_)) {}

Snapshot Snapshot::helped_by(const Descriptor& work_tree) const {
  Snapshot same = *this;
  same.work_tree_ = &work_tree;
  return same;
}

Snapshot Snapshot::within(const std::string& folder) const {
  Snapshot part(repository_, "");
  part.work_tree_ = work_tree_;
  part.prefix_ = prefix_ + folder + "/";
  if (const std::string id = id_of(folder); !id.empty()) {
    const git_oid oid = git::parse_id(id);
    git_tree* tree = nullptr;
    const int code = git_tree_lookup(&tree, repository_, &oid);
    // A file of that name has nothing within it.
    if (code != GIT_ENOTFOUND || git_error_last()->klass != GIT_ERROR_INVALID)
      git::check(code, "read " + folder);
    part.tree_ = git::Tree(tree);
  }
  return part;
}

std::vector<std::string> Snapshot::names_in(const std::string& folder) const {
  const std::shared_ptr<git_tree> tree = within(folder).tree_;
  std::vector<std::string> names;
  for (std::size_t i = 0; tree && i < git_tree_entrycount(tree.get()); ++i)
    names.emplace_back(git_tree_entry_name(git_tree_entry_byindex(tree.get(), i)));
  return names;
}

std::string Snapshot::id_of(const std::string& path) const { return git::id_at(tree_.get(), path); }

std::optional<std::string> Snapshot::read(const std::string& path) const {
  const std::string id = id_of(path);
  if (id.empty()) return std::nullopt;
  if (work_tree_ != nullptr) {
    std::optional<std::string> copy = read_beneath(*work_tree_, prefix_ + path);
    if (copy && git::blob_id(*copy) == id) return copy;
  }
  return git::read_blob(repository_, id);
}

std::vector<StoredFile> Snapshot::list(const std::string& folder, std::string_view suffix) const {
  std::vector<StoredFile> files;
  if (!tree_) return files;
  if (folder.empty()) {
    collect(repository_, *git_tree_id(tree_.get()), "", suffix, files);
  } else if (const std::string id = id_of(folder); !id.empty()) {
    collect(repository_, git::parse_id(id), folder + "/", suffix, files);
  }
  return files;
}

Repository::Repository(const fs::path& folder)
    : folder_(fs::canonical(folder)), work_tree_(std::make_shared<Descriptor>(folder_, O_PATH)) {
  git::start();
  git_repository* opened = nullptr;
  const int code =
      git_repository_open_ext(&opened, folder_.c_str(), GIT_REPOSITORY_OPEN_NO_SEARCH, nullptr);
  if (code < 0 && belongs_to_someone_else(folder_)) {
    throw OutsideError(
        "{0} belongs to another user. If you trust it, run: "
        "git config --global --add safe.directory '{0}'",
        folder_.string());
  }
  git::check(code, "open the git repository in " + folder_.string());
  handle_.reset(opened, git_repository_free);
}

void Repository::initialise(const fs::path& folder) {
  git::start();
  git_repository_init_options options;
  git_repository_init_options_init(&options, GIT_REPOSITORY_INIT_OPTIONS_VERSION);
  options.flags = GIT_REPOSITORY_INIT_MKPATH;
  options.initial_head = "main";
  git::make<Owned<git_repository, git_repository_free>>(
      "create a git repository", git_repository_init_ext, (folder / kWorkshop).c_str(), &options);
  fs::remove(folder / kWorkshop / ".git/HEAD.lock");
  for (const fs::path& made : fs::recursive_directory_iterator(folder / kWorkshop)) sync_path(made);
  fs::rename(folder / kWorkshop / ".git", folder / ".git");
  sync_path(folder);
  sync_path(folder / "..");
  clear_interrupted(folder);
}

void Repository::clear_interrupted(const fs::path& folder) { fs::remove_all(folder / kWorkshop); }

fs::path Repository::private_folder() const {
  return fs::path(git_repository_path(handle())) / "goldsmith";
}

Snapshot Repository::tip() const {
  if (git_repository_head_unborn(handle()) == 1) return at("");
  git_oid id;
  git::check(git_reference_name_to_id(&id, handle(), "HEAD"), "read HEAD");
  return at(git::hex(id)).helped_by(work_tree());
}

std::string Repository::resolve(const std::string& revision) const {
  git_object* found = nullptr;
  git_revparse_single(&found, handle(), (revision + "^{commit}").c_str());
  const Owned<git_object, git_object_free> commit(found);
  return commit ? git::hex(*git_object_id(found)) : "";
}

CommitInfo Repository::describe(const std::string& id) const {
  const git::Commit commit = git::commit(handle(), id);
  const unsigned parents = git_commit_parentcount(commit.get());
  CommitInfo info{
      .id = id,
      .parent = parents > 0 ? git::hex(*git_commit_parent_id(commit.get(), 0)) : "",
      .merged = parents > 1 ? git::hex(*git_commit_parent_id(commit.get(), 1)) : "",
      .author = git_commit_author(commit.get())->name,
      .time = git_commit_time(commit.get()),
      .message = std::string(trim(git_commit_message(commit.get()))),
  };
  if (parents > 0 && resolve(info.parent).empty() && is_shallow()) fail_shallow();
  return info;
}

bool Repository::is_shallow() const { return git_repository_is_shallow(handle()) == 1; }

bool Repository::includes(const std::string& commit, const std::string& ancestor) const {
  if (commit == ancestor) return true;
  const git_oid later = git::parse_id(commit);
  const git_oid earlier = git::parse_id(ancestor);
  const int code = git_graph_descendant_of(handle(), &later, &earlier);
  git::check(code, "read history");
  return code == 1;
}

std::vector<CommitInfo> Repository::history(const std::string& tip,
                                            const std::string& since) const {
  if (is_shallow()) fail_shallow();
  const auto walk =
      git::make<Owned<git_revwalk, git_revwalk_free>>("read history", git_revwalk_new, handle());
  git_revwalk_sorting(walk.get(), GIT_SORT_TOPOLOGICAL | GIT_SORT_TIME);
  const git_oid newest = git::parse_id(tip);
  const git_oid known = git::parse_id(since);
  git::check(git_revwalk_push(walk.get(), &newest), "read history");
  if (!since.empty()) git::check(git_revwalk_hide(walk.get(), &known), "read history");
  std::vector<CommitInfo> commits;
  git_oid id;
  for (int code = 0; (code = git_revwalk_next(&id, walk.get())) != GIT_ITEROVER;) {
    git::check(code, "read history");
    commits.push_back(describe(git::hex(id)));
  }
  return commits;
}

std::vector<std::string> Repository::uncommitted(const std::string& folder) const {
  std::string pattern = folder;
  char* patterns = pattern.data();
  git_status_options options;
  git_status_options_init(&options, GIT_STATUS_OPTIONS_VERSION);
  options.flags = GIT_STATUS_OPT_INCLUDE_UNTRACKED | GIT_STATUS_OPT_RECURSE_UNTRACKED_DIRS;
  if (!folder.empty()) options.pathspec = {&patterns, 1};
  std::vector<std::string> paths;
  const auto remember = [](const char* path, unsigned, void* list) {
    static_cast<std::vector<std::string>*>(list)->emplace_back(path);
    return 0;
  };
  git::check(git_status_foreach_ext(handle(), &options, remember, &paths), "read git's status");
  return paths;
}

std::string id_of_content(std::string_view content) { return git::blob_id(content); }

std::optional<Enclosing> enclosing_repository(const fs::path& folder) {
  git::start();
  for (fs::path outer = folder; outer.has_relative_path();) {
    outer = outer.parent_path();
    if (!fs::exists(outer / ".git")) continue;
    git_repository* opened = nullptr;
    git_repository_open_ext(&opened, outer.c_str(), GIT_REPOSITORY_OPEN_NO_SEARCH, nullptr);
    const Owned<git_repository, git_repository_free> repository(opened);
    const fs::path inner = folder.lexically_relative(outer);
    if (!repository) return Enclosing{outer};
    int ignored = 0;
    git_ignore_path_is_ignored(&ignored, opened, inner.c_str());
    return Enclosing{outer, git_submodule_lookup(nullptr, opened, inner.c_str()) == 0,
                     ignored == 1};
  }
  return std::nullopt;
}

}  // namespace goldsmith::store
