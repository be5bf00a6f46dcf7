#include "dataset/corpus/origins.h"

#include "base/error.h"
#include "base/strings.h"

namespace goldsmith::dataset {

// The file holds ids and paths by turns, each ended by a NUL.
Origins::Origins(const fs::path& private_folder) : file_(private_folder / "origins") {
  const std::string content = fs::exists(file_) ? read_file(file_) : "";
  const std::vector<std::string_view> fields = split(content, '\0');
  for (std::size_t i = 0; i + 1 < fields.size(); i += 2) paths_.emplace(fields[i], fields[i + 1]);
}

void Origins::require_same(const Document& updated) const {
  const auto known = paths_.find(updated.info.id);
  std::error_code unreadable;
  if (known == paths_.end() || !fs::exists(known->second, unreadable) ||
      fs::equivalent(known->second, updated.file, unreadable))
    return;
  throw InputError(
      "{} is already stored from {}, and {} differs. Read it with --prefix NAME to keep both.",
      updated.info.id, known->second, updated.file);
}

fs::path Origins::file_of(const std::string& doc) const {
  const auto known = paths_.find(doc);
  return known == paths_.end() ? "" : known->second;
}

void Origins::record(std::span<const Document> documents) {
  for (const Document& document : documents) {
    if (!document.file.empty()) paths_[document.info.id] = document.file;
  }
  std::string content;
  for (const auto& [id, path] : paths_)
    content.append(id).append(1, '\0').append(path).append(1, '\0');
  fs::create_directories(file_.parent_path());
  replace_file(file_, content, file_.string() + ".scratch", Sync::later);
}

}  // namespace goldsmith::dataset
