#include "dataset/dataset.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "dataset/location.h"
#include "schema/json.h"

namespace goldsmith::dataset {
namespace {

constexpr std::size_t kRowsInAFile = 500;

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

std::string corpus_path(const std::string& doc) { return "corpus/" + doc + ".txt"; }

Dataset::Dataset(std::optional<store::WriteLock> lock, const fs::path& folder)
    : lock_(std::move(lock)), repository_(folder), snapshot_(recovered_tip(repository_, lock_)) {
  const std::optional<std::string> toml = snapshot_.read(std::string(kSettingsFile));
  is_new_ = !toml;
  if (toml) settings_ = parse_settings(*toml);
}

Dataset Dataset::open(const fs::path& folder) {
  if (!fs::exists(folder / ".git")) {
    require_room_for_dataset(folder);
    fail_absent(folder);
  }
  Dataset dataset(std::nullopt, folder);
  if (dataset.is_new()) fail_absent(folder);
  return dataset;
}

Dataset Dataset::open_to_write(const fs::path& folder, Reporter& reporter) {
  if (fs::is_regular_file(folder)) require_room_for_dataset(folder);
  fs::create_directories(folder);
  store::WriteLock lock(folder, reporter);
  store::Repository::clear_interrupted(folder);
  require_room_for_dataset(folder);
  if (!fs::exists(folder / ".git")) store::Repository::initialise(folder);
  Dataset dataset(std::move(lock), folder);
  store::require_writable(dataset.repository_);
  return dataset;
}

store::IndexedRows Dataset::row_files(const std::string& where) const {
  return store::read_rows(repository_, snapshot_, where);
}

std::vector<Row> Dataset::rows() const { return distinct_rows(row_files().files); }

std::vector<DocumentInfo> Dataset::catalogue() const {
  std::vector<DocumentInfo> documents;
  for (const store::StoredFile& file : snapshot_.list("sources", ".json")) {
    std::ranges::move(parse_sources_file(file.path, snapshot_.read(file.path).value_or("")),
                      std::back_inserter(documents));
  }
  std::ranges::stable_sort(documents, {}, &DocumentInfo::id);
  documents.erase(std::ranges::unique(documents, {}, &DocumentInfo::id).begin(), documents.end());
  return documents;
}

std::string Dataset::text_of(const std::string& doc) const {
  std::optional<std::string> text = snapshot_.read(corpus_path(doc));
  if (!text)
    throw OutsideError("{} is missing from the dataset. Restore it with git.", corpus_path(doc));
  return std::move(*text);
}

std::string Dataset::commit(store::Changes changes, const std::string& message) {
  if (!lock_) throw std::logic_error("the dataset was not opened to write");
  const std::string toml = to_toml(settings_);
  if (is_new_) {
    changes.emplace(kSettingsFile, toml);
    changes.emplace(".gitattributes", kAttributes);
  }
  std::string id = store::commit(repository_, *lock_, snapshot_, changes, message);
  snapshot_ = repository_.tip();
  is_new_ = false;
  return id;
}

std::vector<Row> distinct_rows(std::vector<store::RowFile> files) {
  std::vector<Row> rows;
  StringMap<std::size_t> places;
  for (store::RowFile& file : files) {
    for (Row& row : file.rows) {
      const auto [place, is_first] = places.try_emplace(row.id, rows.size());
      if (is_first) {
        rows.push_back(std::move(row));
      } else if (row.holdout) {
        rows[place->second].holdout = true;
      }
    }
  }
  return rows;
}

Files batch_files(const std::string& batch, std::span<const Row> rows) {
  Files files;
  for (std::size_t first = 0; first < rows.size(); first += kRowsInAFile) {
    files[fmt::format("rows/{}-{}.json", batch, 1 + (first / kRowsInAFile))] =
        to_rows_file(rows.subspan(first, std::min(kRowsInAFile, rows.size() - first)));
  }
  return files;
}

Files catalogue_files(std::span<const Document> documents) {
  std::map<std::string, std::vector<const DocumentInfo*>> by_file;
  for (const Document& document : documents) {
    const std::string& root = document.info.root;
    by_file["sources/" + (is_valid_doc_id(root) ? root : "_") + ".json"].push_back(&document.info);
  }
  Files files;
  for (const auto& [path, infos] : by_file) files[path] = to_sources_file(infos);
  return files;
}

}  // namespace goldsmith::dataset
