#include "dataset/holdout/escapes.h"

#include <unistd.h>

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/parallel.h"
#include "schema/json.h"

namespace goldsmith::dataset {
namespace {

std::set<std::string> held_in(const Edition& edition, const std::vector<std::string>& paths) {
  std::set<std::string> ids;
  for (const std::string& path : paths) {
    try {
      for (Row& row : edition.row_file(path).rows) {
        if (row.holdout) ids.insert(std::move(row.id));
      }
    } catch (const InputError&) {
      continue;  // The rows of a broken file count as taken out, until they are seen in the holdout
                 // again.
    }
  }
  return ids;
}

void add_escapes(const Edition& before, const Edition& after, std::set<std::string>& ids) {
  std::vector<std::string> paths = differing_paths(before, after, "rows", ".json");
  std::erase_if(paths, [&](const std::string& path) { return before.id_of(path).empty(); });
  const std::set<std::string> held = held_in(before, paths);
  if (!held.empty())
    std::ranges::set_difference(held, held_in(after, paths), std::inserter(ids, ids.end()));
}

}  // namespace

std::set<std::string> escaped_rows(const Dataset& dataset) {
  const store::Repository& repository = dataset.repository();
  if (repository.is_shallow()) return {};
  const std::string& tip = dataset.tip().snapshot().commit();
  const fs::path file = repository.private_folder() / "escapes.json";
  std::string read_up_to;
  std::set<std::string> ids;
  try {
    const Json known = Json::parse(read_file(file));
    const std::string commit = repository.resolve(known.at("commit"));
    if (!commit.empty() && repository.includes(tip, commit))
      std::tie(ids, read_up_to) = std::pair(known.at("ids").get<std::set<std::string>>(), commit);
  } catch (const std::exception&) {
    ids.clear();  // It is only a cache.
  }
  if (read_up_to == tip) return ids;

  const std::vector<store::CommitInfo> commits = repository.history(tip, read_up_to);
  std::vector<std::set<std::string>> found(commits.size());
  parallel_for(commits.size(), [&](std::size_t i) {
    for (const std::string& parent : {commits[i].parent, commits[i].merged})
      if (!parent.empty())
        add_escapes(Edition(repository.at(parent)), Edition(repository.at(commits[i].id)),
                    found[i]);
  });
  for (std::set<std::string>& some : found) ids.merge(some);
  try {
    fs::create_directories(file.parent_path());
    replace_file(file, Json{{"commit", tip}, {"ids", ids}}.dump(),
                 fmt::format("{}-{}", file.string(), ::getpid()), Sync::later);
  } catch (const std::exception&) {
    return ids;  // A read-only checkout reads the history each time.
  }
  return ids;
}

}  // namespace goldsmith::dataset
