#include "store/commit.h"

#include <pwd.h>
#include <unistd.h>

#include <cstdlib>
#include <thread>
#include <unordered_set>

#include "base/error.h"
#include "base/parallel.h"
#include "base/strings.h"
#include "store/blobs.h"
#include "store/git.h"
#include "store/work_tree.h"

namespace goldsmith::store {
namespace {

constexpr std::size_t kFewFiles = 8;
constexpr const char* kNeutralName = "Goldsmith";

struct Intent {
  std::string branch;
  std::string old_commit;
  std::string new_commit;
  std::string tag;
  std::set<std::string> by_hand;  // Undoing the commit must not undo these.
};

fs::path intent_file(const Repository& repository) {
  return repository.private_folder() / "intent";
}

// Empty on a detached HEAD.
std::string current_branch(const Repository& repository) {
  const auto head =
      git::make<git::Reference>("read HEAD", git_reference_lookup, repository.handle(), "HEAD");
  const char* branch = git_reference_symbolic_target(head.get());
  return branch != nullptr ? branch : "";
}

// The identity that git would use, or a neutral one where none is set.
git::Signature signature(const Repository& repository) {
  git_signature* found = nullptr;
  git_signature_default(&found, repository.handle());
  const git::Signature configured(found);
  const auto choose = [](const char* variable, const char* otherwise) {
    const char* value = std::getenv(variable);
    return value != nullptr && *value != '\0' ? value : otherwise;
  };
  return git::make<git::Signature>(
      "sign the commit", git_signature_now,
      choose("GIT_AUTHOR_NAME", configured ? configured->name : kNeutralName),
      choose("GIT_AUTHOR_EMAIL", configured ? configured->email : "goldsmith@localhost"));
}

std::vector<git::Difference> real_changes(const Snapshot& base, const Changes& changes) {
  std::vector<git::Difference> differences;
  for (const auto& change : changes)
    differences.push_back({change.first, base.id_of(change.first)});
  parallel_for(differences.size(), [&](std::size_t i) {
    if (const auto& content = changes.at(differences[i].path))
      differences[i].new_id = git::blob_id(*content);
  });
  std::erase_if(differences, [](const git::Difference& d) { return d.old_id == d.new_id; });
  return differences;
}

std::string write_objects(const Repository& repository, const Snapshot& base,
                          const Changes& changes, const std::vector<git::Difference>& differences,
                          const std::string& message) {
  git_repository* handle = repository.handle();
  // A release's documents are blobs that the corpus has already.
  std::unordered_set<std::string> distinct;
  for (StoredFile& file :
       differences.size() > kFewFiles ? base.list("", "") : std::vector<StoredFile>{})
    distinct.insert(std::move(file.id));
  std::vector<Blob> blobs;
  std::vector<git_tree_update> updates;
  for (const git::Difference& difference : differences) {
    const std::optional<std::string_view>& content = changes.at(difference.path);
    if (content && distinct.insert(difference.new_id).second)
      blobs.push_back({difference.new_id, *content});
    updates.push_back({content ? GIT_TREE_UPDATE_UPSERT : GIT_TREE_UPDATE_REMOVE,
                       git::parse_id(difference.new_id), GIT_FILEMODE_BLOB,
                       difference.path.c_str()});
  }
  write_blobs(handle, std::move(blobs));

  git_oid id;
  git::check(git_tree_create_updated(&id, handle, git::tree_of(handle, base.commit()).get(),
                                     updates.size(), updates.data()),
             "write a tree");
  const auto tree = git::make<git::Tree>("read the new tree", git_tree_lookup, handle, &id);
  const git::Commit parent = base.commit().empty() ? nullptr : git::commit(handle, base.commit());
  const git::Signature author = signature(repository);
  git::check(git_commit_create_v(&id, handle, nullptr, author.get(), author.get(), nullptr,
                                 message.c_str(), tree.get(), parent ? 1 : 0, parent.get()),
             "write a commit");
  // libgit2 reports success even when the commit's own object could not be written.
  git::make<git::Commit>("write a commit", git_commit_lookup, handle, &id);
  // libgit2 flushes an object's own folder, but not the entry of a folder that it just made.
  sync_path(fs::path(git_repository_commondir(handle)) / "objects");
  return git::hex(id);
}

// A `git gc` beside us takes the branch's lock for a moment, and removes empty folders of objects.
template <typename Work>
auto patiently(Work work) {
  for (std::chrono::milliseconds pause(5);; pause *= 2) {
    try {
      return work();
    } catch (const OutsideError&) {
      if (pause > std::chrono::milliseconds(500)) throw;
      std::this_thread::sleep_for(pause);
    }
  }
}

void add_tag(const Repository& repository, const Intent& intent) {
  if (intent.tag.empty() || !repository.resolve("refs/tags/" + intent.tag).empty()) return;
  const git::Commit target = git::commit(repository.handle(), intent.new_commit);
  git_oid id;
  // The commit stands without it, and the caller can tell.
  git_tag_create(&id, repository.handle(), intent.tag.c_str(),
                 reinterpret_cast<const git_object*>(target.get()), signature(repository).get(),
                 git_commit_message(target.get()), 0);
}

void finish(const Repository& repository, const Intent& intent,
            const std::vector<git::Difference>& differences) {
  settle(repository, differences, repository.at(intent.new_commit), intent.by_hand);
  const git_oid new_id = git::parse_id(intent.new_commit);
  const git_oid old_id = git::parse_id(intent.old_commit);
  patiently([&] {
    git::make<git::Reference>("move " + intent.branch, git_reference_create_matching,
                              repository.handle(), intent.branch.c_str(), &new_id, 1, &old_id,
                              "goldsmith");
  });
}

std::vector<fs::path> git_locks(const Repository& repository, const Intent& intent) {
  const fs::path shared = git_repository_commondir(repository.handle());
  std::vector<fs::path> locks{fs::path(git_repository_path(repository.handle())) / "index.lock",
                              shared / (intent.branch + ".lock")};
  if (!intent.tag.empty()) locks.push_back(shared / "refs/tags" / (intent.tag + ".lock"));
  return locks;
}

// libgit2 links a lock to its file and then removes it, and does not notice if that fails.
void clear_spent_locks(const Repository& repository, const Intent& intent) {
  for (const fs::path& lock : git_locks(repository, intent)) {
    if (std::error_code absent; fs::equivalent(lock, fs::path(lock).replace_extension(), absent))
      fs::remove(lock);
  }
}

}  // namespace

void require_writable(const Repository& repository) {
  const std::string folder = repository.folder().string();
  if (git_repository_state(repository.handle()) != GIT_REPOSITORY_STATE_NONE) {
    throw InputError("{} is in the middle of a git merge or rebase. Finish or abort it.", folder);
  }
  if (current_branch(repository).empty()) {
    throw InputError(
        "{0} has a detached HEAD, where a commit would be lost. "
        "Run: git -C '{0}' switch main",
        folder);
  }
}

std::string commit(const Repository& repository, const WriteLock& /*lock*/, const Snapshot& base,
                   const Changes& changes, const std::string& message, const std::string& tag) {
  require_writable(repository);
  const std::vector<git::Difference> differences = real_changes(base, changes);
  if (differences.empty()) return "";
  const std::set<std::string> by_hand = require_untouched(repository, differences);

  const Intent intent{current_branch(repository), base.commit(), patiently([&] {
                        return write_objects(repository, base, changes, differences, message);
                      }),
                      tag, by_hand};
  // Checked before the intent is recorded, so that recovery only ever clears locks of our own.
  patiently([&] {
    for (const fs::path& file : git_locks(repository, intent)) {
      if (fs::exists(file))
        throw OutsideError("{} exists. Wait for git to finish, or delete it if git is not running.",
                           file.string());
    }
  });
  if (fs::create_directories(repository.private_folder()))
    sync_path(repository.private_folder().parent_path());
  std::vector<std::string> lines{intent.branch, intent.old_commit, intent.new_commit, intent.tag};
  lines.insert(lines.end(), by_hand.begin(), by_hand.end());
  replace_file(intent_file(repository), join(lines, "\n"), repository.private_folder() / "scratch",
               Sync::now);
  try {
    finish(repository, intent, differences);
  } catch (const std::exception&) {
    settle(repository, differences, repository.tip(), by_hand);
    fs::remove(intent_file(repository));
    throw;
  }
  add_tag(repository, intent);
  clear_spent_locks(repository, intent);
  fs::remove(intent_file(repository));
  return intent.new_commit;
}

std::string user_name(const Repository& repository) {
  const std::string name = signature(repository)->name;
  const passwd* login = ::getpwuid(::geteuid());
  return name == kNeutralName && login != nullptr ? login->pw_name : name;
}

bool needs_recovery(const Repository& repository) { return fs::exists(intent_file(repository)); }

void recover(const Repository& repository, const WriteLock& /*lock*/) {
  if (!needs_recovery(repository)) return;
  const std::string record = read_file(intent_file(repository)) + "\n";
  const std::vector<std::string_view> lines = split(record, '\n');
  if (lines.size() < 4) {
    throw OutsideError("{} is damaged. Delete it.", intent_file(repository).string());
  }
  const Intent intent{std::string(lines[0]),
                      std::string(lines[1]),
                      std::string(lines[2]),
                      std::string(lines[3]),
                      {lines.begin() + 4, lines.end()}};
  for (const fs::path& file : git_locks(repository, intent)) fs::remove(file);

  const auto differences =
      git::differences(repository.handle(), intent.old_commit, intent.new_commit);
  const Snapshot tip = repository.tip();
  if (current_branch(repository) == intent.branch && tip.commit() == intent.old_commit) {
    finish(repository, intent, differences);
  } else {
    settle(repository, differences, tip, intent.by_hand);
  }
  if (repository.tip().commit() == intent.new_commit) add_tag(repository, intent);
  fs::remove(intent_file(repository));
}

}  // namespace goldsmith::store
