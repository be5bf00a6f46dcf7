#include "dataset/edition.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/parallel.h"
#include "base/strings.h"
#include "schema/json.h"

namespace goldsmith::dataset {
namespace {

template <typename T>
std::vector<T> read_arrays(const Edition& edition, const std::string& folder,
                           std::vector<T> (*parse)(std::string_view, std::string_view)) {
  std::vector<T> items;
  for (const auto& [path, id] : edition.list(folder, ".json"))
    std::ranges::move(parse(path, edition.read(path).value_or("")), std::back_inserter(items));
  return items;
}

}  // namespace

std::string corpus_path(const std::string& doc) { return "corpus/" + doc + ".txt"; }
std::string run_path(const std::string& run) { return "runs/" + run + ".json"; }
std::string rows_path(const std::string& batch, std::size_t number) {
  return fmt::format("rows/{}-{}.json", batch, number);
}

Edition Edition::with_working_files(const fs::path& folder,
                                    const std::vector<std::string>& paths) const {
  Edition edition = *this;
  for (const std::string& path : paths) {
    const bool is_file = fs::is_regular_file(fs::symlink_status(folder / path));
    edition.working_[path] = is_file ? std::optional(read_file(folder / path)) : std::nullopt;
  }
  return edition;
}

std::optional<std::string> Edition::read(const std::string& path) const {
  const auto edited = working_.find(path);
  return edited == working_.end() ? snapshot_.read(path) : edited->second;
}

std::string Edition::id_of(const std::string& path) const {
  const auto edited = working_.find(path);
  if (edited == working_.end()) return snapshot_.id_of(path);
  return edited->second ? store::id_of_content(*edited->second) : "";
}

std::map<std::string, std::string> Edition::list(const std::string& folder,
                                                 std::string_view suffix) const {
  std::map<std::string, std::string> ids;
  for (store::StoredFile& file : snapshot_.list(folder, suffix))
    ids.emplace(std::move(file.path), std::move(file.id));
  for (const auto& [path, content] : working_) {
    if (!path.ends_with(suffix) || !(folder.empty() || path.starts_with(folder + "/"))) continue;
    ids.erase(path);
    if (content) ids.emplace(path, id_of(path));
  }
  return ids;
}

std::vector<std::string> Edition::row_paths() const {
  return differing_paths(*this, Edition(), "rows", ".json");
}

RowFile Edition::row_file(const std::string& path) const {
  return {path, parse_rows_file(path, read(path).value_or("[]"))};
}

std::optional<Row> Edition::row_in(const std::string& path, const std::string& id) const {
  for (Row& row : row_file(path).rows) {
    if (row.id == id) return std::move(row);
  }
  return std::nullopt;
}

std::vector<RowFile> Edition::row_files(const std::vector<std::string>& paths) const {
  std::vector<RowFile> files(paths.size());
  parallel_for(paths.size(), [&](std::size_t i) { files[i] = row_file(paths[i]); });
  return files;
}

std::vector<Row> Edition::rows() const { return distinct_rows(row_files()); }

std::vector<Row> Edition::rows_that(const std::function<bool(const Row&)>& test,
                                    const std::vector<std::string>& paths) const {
  std::vector<RowFile> files(paths.size());
  parallel_for(paths.size(), [&](std::size_t i) {
    for (Row& row : row_file(paths[i]).rows) {
      if (test(row)) files[i].rows.push_back(std::move(row));
    }
  });
  return distinct_rows(std::move(files));
}

std::vector<DocumentInfo> Edition::catalogue() const {
  std::vector<DocumentInfo> documents = read_arrays(*this, "sources", parse_sources_file);
  std::ranges::stable_sort(documents, {}, &DocumentInfo::id);
  documents.erase(std::ranges::unique(documents, {}, &DocumentInfo::id).begin(), documents.end());
  return documents;
}

std::vector<Document> Edition::documents() const {
  std::vector<DocumentInfo> infos = catalogue();
  std::vector<Document> documents(infos.size());
  parallel_for(infos.size(), [&](std::size_t i) {
    const std::string path = corpus_path(infos[i].id);
    std::optional<std::string> text = read(path);
    if (!text) throw OutsideError("{} is missing from the dataset. Restore it with git.", path);
    documents[i] = {std::move(infos[i]), std::move(*text)};
  });
  return documents;
}

std::vector<ConfirmedLink> Edition::confirmed_links() const {
  return read_arrays(*this, "links", parse_links_file);
}

std::vector<Run> Edition::runs() const {
  std::vector<Run> runs;
  for (const auto& [path, id] : list("runs", ".json"))
    runs.push_back(parse_run_file(path, read(path).value_or("")));
  return runs;
}

std::set<std::string> Edition::absent() const {
  std::set<std::string> names;
  for (const Run& run : runs()) names.insert(run.absent.begin(), run.absent.end());
  return names;
}

std::vector<std::string> Edition::release_names() const {
  std::vector<std::string> names = snapshot_.names_in("releases");
  std::erase_if(names, [&](auto& name) { return snapshot_.names_in("releases/" + name).empty(); });
  return names;
}

Edition Edition::release(const std::string& name) const {
  const std::string folder = "releases/" + name;
  Edition release(snapshot_.within(folder));
  for (const auto& [path, content] : working_) {
    if (path.starts_with(folder + "/")) release.working_[path.substr(folder.size() + 1)] = content;
  }
  return release;
}

std::vector<std::string> differing_paths(const Edition& a, const Edition& b,
                                         const std::string& folder, std::string_view suffix) {
  std::vector<std::pair<std::string, std::string>> unmatched;
  std::ranges::set_symmetric_difference(a.list(folder, suffix), b.list(folder, suffix),
                                        std::back_inserter(unmatched));
  std::vector<std::string> paths;
  for (auto& [path, id] : unmatched) {
    if (paths.empty() || paths.back() != path) paths.push_back(std::move(path));
  }
  return paths;
}

std::vector<Row> distinct_rows(std::vector<RowFile> files) {
  std::size_t count = 0;
  for (const RowFile& file : files) count += file.rows.size();
  std::vector<Row> rows;
  rows.reserve(count);  // So that the views of their ids hold.
  std::unordered_map<std::string_view, Row*> firsts(count);
  for (RowFile& file : files) {
    for (Row& row : std::exchange(file.rows, {})) {
      Row& copy = rows.emplace_back(std::move(row));
      Row& first = *firsts.emplace(copy.id, &copy).first->second;
      if (&first == &copy) continue;
      first.seen_by_tuning =
          first.seen_by_tuning || copy.seen_by_tuning || first.holdout != copy.holdout;
      first.holdout = first.holdout || copy.holdout;
      rows.pop_back();
    }
  }
  return rows;
}

Files batch_files(const std::string& batch, std::span<const Row> rows) {
  Files files;
  for (std::size_t first = 0; first < rows.size(); first += kRowsInAFile) {
    files[rows_path(batch, 1 + (first / kRowsInAFile))] =
        to_rows_file(rows.subspan(first, std::min(kRowsInAFile, rows.size() - first)));
  }
  return files;
}

void revise_rows(std::vector<RowFile>& files, Files& changed,
                 const std::function<void(Row&)>& revise) {
  for (RowFile& file : files) {
    const std::vector<Row> before = file.rows;
    for (Row& row : file.rows) revise(row);
    if (file.rows != before) changed[file.path] = to_rows_file(file.rows);
  }
}

}  // namespace goldsmith::dataset
