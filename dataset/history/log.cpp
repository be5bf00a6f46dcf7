#include "dataset/history/log.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/strings.h"
#include "dataset/lookup.h"
#include "schema/json.h"

namespace goldsmith::dataset {
namespace {

// One row in the versions of its file, each of which is read once.
class Versions {
 public:
  explicit Versions(const store::Repository& repository) : repository_(repository) {}

  // The number of the version that the commit has.
  std::size_t note(const std::string& commit, const std::string& path) {
    const auto [known, is_new] =
        numbers_.emplace(repository_.at(commit).id_of(path), places_.size());
    if (is_new) places_.emplace_back(commit, path);
    return known->second;
  }

  [[nodiscard]] std::vector<std::optional<Row>> read(const std::string& id) const {
    std::vector<std::optional<Row>> rows(places_.size());
    parallel_for(rows.size(), [&](std::size_t i) {
      try {
        rows[i] = Edition(repository_.at(places_[i].first)).row_in(places_[i].second, id);
      } catch (const InputError&) {
        return;  // A file that was once committed broken must not hide the rest.
      }
    });
    return rows;
  }

 private:
  const store::Repository& repository_;
  StringMap<std::size_t> numbers_;
  std::vector<std::pair<std::string, std::string>> places_;
};

std::string change_between(const std::optional<Row>& before, const std::optional<Row>& after) {
  if (before == after) return "";
  if (!before || !after) return after ? "added" : "removed";
  return "changed " + join(differing_fields(*before, *after), ", ");
}

}  // namespace

std::vector<Event> history_of(const Dataset& dataset, const std::string& id) {
  // A row stays in its file for life, so its history is within that file's.
  const std::vector<std::string> paths =
      id.empty() ? std::vector<std::string>{} : files_holding(dataset, dataset.tip(), {id});
  Versions versions(dataset.repository());
  std::vector<Event> events;
  std::vector<std::tuple<store::CommitInfo, std::size_t, std::size_t>> steps;
  for (const store::CommitInfo& commit : dataset.history()) {
    if (id.empty()) events.push_back({commit, ""});
    if (!commit.merged.empty()) continue;
    for (const std::string& path : paths)
      steps.emplace_back(commit, versions.note(commit.parent, path),
                         versions.note(commit.id, path));
  }
  const std::vector<std::optional<Row>> rows = versions.read(id);
  for (const auto& [commit, before, after] : steps) {
    if (std::string change = change_between(rows[before], rows[after]); !change.empty())
      events.push_back({commit, std::move(change)});
  }
  return events;
}

}  // namespace goldsmith::dataset
