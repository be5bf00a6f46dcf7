#include "store/work_tree.h"

#include <sys/stat.h>
#include <unistd.h>

#include <set>

#include "base/error.h"
#include "base/parallel.h"

namespace goldsmith::store {
namespace {

constexpr std::size_t kMostFlushedSingly = 32;

// An empty file counts as ours: a power cut can leave one, and it holds nothing to lose.
bool holds_our_content(const fs::path& file, const git::Difference& change) {
  const fs::file_status status = fs::symlink_status(file);
  if (!fs::exists(status)) return true;
  if (!fs::is_regular_file(status)) return false;
  const std::string content = read_file(file);
  const std::string id = git::blob_id(content);
  return content.empty() || id == change.old_id || id == change.new_id;
}

std::set<fs::path> folders_above(const std::vector<git::Difference>& changes) {
  std::set<fs::path> folders;
  for (const git::Difference& change : changes) {
    fs::path folder = fs::path(change.path).parent_path();
    while (!folder.empty() && folders.insert(folder).second) folder = folder.parent_path();
  }
  return folders;
}

// With the file's own times and size, git can tell it unchanged without reading it.
void record_status(const fs::path& file, git_index_entry& entry) {
  struct stat status{};
  if (::lstat(file.c_str(), &status) != 0) return;
  const auto time = [](timespec t) {
    return git_index_time{static_cast<std::int32_t>(t.tv_sec),
                          static_cast<std::uint32_t>(t.tv_nsec)};
  };
  entry.ctime = time(status.st_ctim);
  entry.mtime = time(status.st_mtim);
  entry.dev = static_cast<std::uint32_t>(status.st_dev);
  entry.ino = static_cast<std::uint32_t>(status.st_ino);
  entry.uid = status.st_uid;
  entry.gid = status.st_gid;
  entry.file_size = static_cast<std::uint32_t>(status.st_size);
}

git::Index open_index(const Repository& repository) {
  auto index = git::make<git::Index>("read git's index", git_repository_index, repository.handle());
  git::check(git_index_read(index.get(), 1), "read git's index");
  return index;
}

}  // namespace

std::set<std::string> require_untouched(const Repository& repository,
                                        const std::vector<git::Difference>& changes) {
  for (const fs::path& folder : folders_above(changes)) {
    if (fs::is_symlink(repository.folder() / folder)) {
      throw InputError("{} is a symbolic link. Replace it with a real folder.", folder.string());
    }
  }
  const git::Index index = open_index(repository);
  std::set<std::string> by_hand;
  for (const git::Difference& change : changes) {
    const fs::path file = repository.folder() / change.path;
    const git_index_entry* staged = git_index_get_bypath(index.get(), change.path.c_str(), 0);
    if ((staged != nullptr && git::hex(staged->id) != change.old_id &&
         git::hex(staged->id) != change.new_id) ||
        !holds_our_content(file, change)) {
      throw InputError("{} has uncommitted edits. Run 'goldsmith commit', or restore it with git.",
                       file.string());
    }
    if ((fs::exists(file) ? git::blob_id(read_file(file)) : "") == change.new_id)
      by_hand.insert(change.path);
  }
  return by_hand;
}

void settle(const Repository& repository, const std::vector<git::Difference>& changes,
            const Snapshot& target, const std::set<std::string>& by_hand) {
  const Sync sync = changes.size() <= kMostFlushedSingly ? Sync::now : Sync::later;
  const std::set<fs::path> folders = folders_above(changes);
  for (const fs::path& folder : folders) fs::create_directory(repository.folder() / folder);

  std::vector<git_index_entry> entries(changes.size());
  parallel_for(changes.size(), [&](std::size_t i) {
    const fs::path file = repository.folder() / changes[i].path;
    const std::string id = target.id_of(changes[i].path);
    entries[i] = {
        .mode = GIT_FILEMODE_BLOB, .id = git::parse_id(id), .path = changes[i].path.c_str()};
    if (!holds_our_content(file, changes[i]) ||
        (by_hand.contains(changes[i].path) && id != changes[i].new_id))
      return;
    if (id.empty()) {
      fs::remove(file);
      return;
    }
    // Writing from the stored blob proves it readable before any ref points to it.
    replace_file(file, git::read_blob(repository.handle(), id),
                 repository.private_folder() / fmt::format("scratch-{}", i), sync);
    record_status(file, entries[i]);
  });

  // As with git, a folder goes with its last file.
  for (const fs::path& folder : std::vector(folders.rbegin(), folders.rend()))
    ::rmdir((repository.folder() / folder).c_str());

  const git::Index index = open_index(repository);
  for (const git_index_entry& entry : entries) {
    if (git_oid_is_zero(&entry.id) != 0) {
      git_index_remove(index.get(), entry.path, 0);
    } else {
      git::check(git_index_add(index.get(), &entry), "stage a file");
    }
  }
  git::check(git_index_write(index.get()), "write git's index");

  if (sync == Sync::later) {
    sync_file_system(repository.folder());
    return;
  }
  for (const fs::path& folder : folders) {
    if (const fs::path above = (repository.folder() / folder).parent_path(); fs::exists(above))
      sync_path(above);
  }
  sync_path(git_index_path(index.get()));
  sync_path(fs::path(git_index_path(index.get())).parent_path());
}

}  // namespace goldsmith::store
