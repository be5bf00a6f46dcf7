#include "dataset/dataset.h"

#include "base/error.h"
#include "base/strings.h"
#include "dataset/location.h"
#include "dataset/releases/release.h"
#include "dataset/review/journal.h"
#include "text/unicode.h"

namespace goldsmith::dataset {
namespace {

// Spans count the stored characters, so git must never convert line endings.
constexpr std::string_view kAttributes = "* -text\n";

store::Snapshot recovered_tip(const store::Repository& repository,
                              const std::optional<store::WriteLock>& lock) {
  if (lock) {
    store::recover(repository, *lock);
  } else if (store::needs_recovery(repository)) {
    // If the lock is taken, the commit is not interrupted but under way.
    if (const auto free = store::WriteLock::if_free(repository.folder()))
      store::recover(repository, *free);
  }
  return repository.tip();
}

[[noreturn]] void fail_absent(const fs::path& folder) {
  throw InputError(
      "there is no dataset in {}. Make one with 'goldsmith generate FOLDER', or name "
      "yours with -d.",
      folder.string());
}

}  // namespace

Dataset::Dataset(std::optional<store::WriteLock> lock, const fs::path& folder, Reporter* reporter)
    : lock_(std::move(lock)),
      repository_(folder),
      tip_(recovered_tip(repository_, lock_)),
      reporter_(reporter) {
  const std::optional<std::string> toml = tip_.read(std::string(kSettingsFile));
  is_new_ = !toml;
  if (toml) settings_ = parse_settings(*toml);
}

Dataset Dataset::open(const fs::path& folder) {
  if (!fs::exists(folder / ".git")) {
    require_room_for_dataset(folder);
    fail_absent(folder);
  }
  Dataset dataset(std::nullopt, folder, nullptr);
  if (dataset.is_new_) fail_absent(folder);
  if (!Journal(dataset.repository_).is_empty() &&
      (dataset.lock_ = store::WriteLock::if_free(folder))) {
    store::recover(dataset.repository_, *dataset.lock_);
    dataset.follow_tip();
    dataset.commit_decisions();
    dataset.lock_.reset();
  }
  return dataset;
}

Dataset Dataset::open_to_write(const fs::path& folder, Reporter& reporter) {
  open(folder);
  return open_or_create(folder, reporter);
}

Dataset Dataset::open_or_create(const fs::path& folder, Reporter& reporter) {
  if (fs::is_regular_file(folder)) require_room_for_dataset(folder);
  fs::create_directories(folder);
  store::WriteLock lock(folder, reporter);
  store::Repository::clear_interrupted(folder);
  require_room_for_dataset(folder);
  if (!fs::exists(folder / ".git")) store::Repository::initialise(folder);
  Dataset dataset(std::move(lock), folder, &reporter);
  store::require_writable(dataset.repository_);
  dataset.commit_decisions();
  return dataset;
}

void Dataset::commit_decisions() {
  const Journal journal(repository_);
  try {
    if (!journal.is_empty()) journal.commit(*this, reporter_);
  } catch (const InputError& error) {
    if (reporter_ != nullptr)
      reporter_->note(fmt::format("A review waits to be committed: {}", error.what()));
  }
}

bool Dataset::follow_tip() {
  const std::string before = tip_.snapshot().commit();
  tip_ = Edition(repository_.tip());
  return tip_.snapshot().commit() != before;
}

void Dataset::require_outside(const fs::path& path) const {
  const fs::path inner =
      fs::weakly_canonical(fs::absolute(path)).lexically_relative(repository_.folder());
  if (!inner.empty() &&
      one_of(inner.begin()->string(),
             "rows corpus sources runs links releases results goldsmith.toml .git .gitattributes"))
    throw InputError("{} is among the dataset's own files. Write it somewhere else.",
                     path.string());
}

std::string Dataset::working_settings() const {
  const std::string path(kSettingsFile);
  return tip_.with_working_files(repository_.folder(), {path}).read(path).value_or("");
}

Edition Dataset::working() const {
  return tip_.with_working_files(repository_.folder(), repository_.uncommitted(""));
}

Edition Dataset::at(const std::string& revision) const {
  if (revision.empty()) return tip_;
  std::string commit = repository_.resolve(revision);
  if (commit.empty()) commit = freezing_commits(*this)[revision];
  if (commit.empty()) {
    throw InputError("'{}' is not a revision or release of the dataset. {}", revision,
                     repository_.is_shallow()
                         ? "This is a shallow clone. Run: git fetch --unshallow"
                         : "'goldsmith log' shows the commits.");
  }
  return Edition(repository_.at(commit).helped_by(repository_.work_tree()));
}

std::string Dataset::commit(const Files& files, const std::string& message, store::Changes more,
                            const std::string& tag) {
  if (!lock_) throw std::logic_error("the dataset was not opened to write");
  for (const auto& [path, content] : files) more[path] = content;
  const std::string toml = to_toml(settings_);
  if (is_new_) {
    more.emplace(kSettingsFile, toml);
    more.emplace(".gitattributes", kAttributes);
  }
  std::string id =
      store::commit(repository_, *lock_, tip_.snapshot(), more, text::printable(message), tag);
  tip_ = Edition(repository_.tip());
  if (std::exchange(is_new_, false)) {
    reporter_->note(fmt::format("Created the dataset {}. It stores the text of your documents.",
                                fs::proximate(repository_.folder()).string()));
    if (const std::string advice = submodule_advice(repository_.folder()); !advice.empty())
      reporter_->note(advice);
  }
  return id;
}

}  // namespace goldsmith::dataset
