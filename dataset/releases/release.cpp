#include "dataset/releases/release.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/hash.h"
#include "base/parallel.h"
#include "base/strings.h"
#include "schema/json.h"

namespace goldsmith::dataset {

std::string to_manifest_file(const Manifest& manifest) {
  // The plain type sorts keys with a tree, where the ordered one would search a list for each.
  const nlohmann::json json{
      {"name", manifest.name},           {"goldsmith_version", manifest.goldsmith_version},
      {"rows", manifest.rows},           {"draft_rows", manifest.draft_rows},
      {"documents", manifest.documents}, {"corpus_version", manifest.corpus_version},
      {"left_out", manifest.left_out},   {"sha256", manifest.files}};
  return json.dump(2) + "\n";
}

Manifest manifest_of(const Edition& release, const std::string& name) {
  const std::string file = release.read(kManifestFile).value_or("");
  try {
    const auto json = nlohmann::json::parse(file);
    return {json.at("name"),      json.at("goldsmith_version"),
            json.at("rows"),      json.at("draft_rows"),
            json.at("documents"), json.at("corpus_version"),
            json.at("left_out"),  json.at("sha256"),
            sha256(file)};
  } catch (const nlohmann::json::exception&) {
    throw OutsideError("releases/{}/{} is missing or damaged. Restore it with git.", name,
                       kManifestFile);
  }
}

std::vector<std::string> damage_to(const Edition& release, const std::string& name) {
  Manifest manifest;
  try {
    manifest = manifest_of(release, name);
  } catch (const OutsideError& error) {
    return {error.what()};
  }
  std::map<std::string, std::string> expected = manifest.files;
  for (const auto& [path, id] : release.list("", "")) expected.emplace(path, "");
  expected[kManifestFile] = manifest.name == name ? manifest.hash : "";
  const std::vector<std::pair<std::string, std::string>> files(expected.begin(), expected.end());
  std::vector<std::string> problems(files.size());
  parallel_for(files.size(), [&](std::size_t i) {
    const std::optional<std::string> content = release.read(files[i].first);
    if (content && sha256(*content) == files[i].second) return;
    problems[i] =
        fmt::format("releases/{}/{} {}. Restore the release with git.", name, files[i].first,
                    !content                  ? "is missing"
                    : files[i].second.empty() ? "was not frozen with it"
                                              : "has changed");
  });
  std::erase(problems, "");
  return problems;
}

Edition open_release(const Dataset& dataset, const Edition& edition,
                     const std::string& name_and_hash) {
  constexpr std::size_t kShortestHash = 8;
  const std::string name = name_and_hash.substr(0, name_and_hash.find('@'));
  const std::vector<std::string> names = edition.release_names();
  if (std::ranges::count(names, name) == 0) {
    throw InputError("there is no release '{}'. {}", name,
                     names.empty() ? "Make one with 'goldsmith freeze NAME'."
                                   : "There are: " + join(names, ", "));
  }
  Edition release = edition.release(name);
  if (const auto damage = damage_to(release, name); !damage.empty())
    throw OutsideError("{}", damage[0]);
  const std::string tagged = dataset.repository()
                                 .at(dataset.repository().resolve("refs/tags/" + name))
                                 .id_of("releases/" + name);
  if (!tagged.empty() && tagged != edition.id_of("releases/" + name))
    throw OutsideError("releases/{0} differs from the tag {0}. Restore it with git.", name);
  if (name != name_and_hash) {
    const std::string wanted = ascii_lower(name_and_hash.substr(name.size() + 1));
    if (wanted.size() < kShortestHash)
      throw InputError("give at least {} digits of the release's hash", kShortestHash);
    if (const std::string hash = manifest_of(release, name).hash; !hash.starts_with(wanted))
      throw InputError("the release {} has the hash {}, not {}", name, hash, wanted);
  }
  return release;
}

std::map<std::string, std::string> freezing_commits(const Dataset& dataset) {
  const store::Repository& repository = dataset.repository();
  std::map<std::string, std::string> commits;
  if (repository.is_shallow()) {
    for (const std::string& name : dataset.tip().release_names()) {
      const std::string commit = repository.resolve("refs/tags/" + name);
      if (!repository.at(commit).id_of("releases/" + name).empty()) commits[name] = commit;
    }
  } else if (!dataset.tip().snapshot().commit().empty()) {
    for (const store::CommitInfo& commit : dataset.history()) {
      for (const std::string& name : Edition(repository.at(commit.id)).release_names())
        commits[name] = commit.id;
    }
  }
  return commits;
}

}  // namespace goldsmith::dataset
