#include "dataset/holdout/exposure.h"

#include <algorithm>
#include <mutex>
#include <set>

#include "base/error.h"
#include "base/parallel.h"
#include "dataset/holdout/links.h"

namespace goldsmith::dataset {
namespace {

struct Past {
  std::size_t entered = 0;  // The number of its first commit.
  bool was_tuning = false;
};

// `commits` are oldest first.
StringMap<Past> pasts_in(const Dataset& dataset, const std::vector<store::CommitInfo>& commits) {
  const store::Repository& repository = dataset.repository();
  std::vector<std::pair<std::size_t, std::string>> versions;
  std::set<std::string> known;
  for (std::size_t i = 0; i < commits.size(); ++i) {
    const store::Snapshot snapshot = repository.at(commits[i].id);
    if (!known.insert(snapshot.id_of("rows")).second) continue;
    for (store::StoredFile& file : snapshot.list("rows", ".json")) {
      if (known.insert(std::move(file.id)).second) versions.emplace_back(i, std::move(file.path));
    }
  }
  StringMap<Past> pasts;
  in_order(
      versions.size(),
      [&](std::size_t i) {
        try {
          const auto& [commit, path] = versions[i];
          return Edition(repository.at(commits[commit].id).helped_by(repository.work_tree()))
              .row_file(path)
              .rows;
        } catch (const InputError&) {
          return std::vector<Row>{};  // Nothing could be exported while the file was broken.
        }
      },
      [&](std::size_t i, const std::vector<Row>& rows) {
        for (const Row& row : rows) {
          Past& past = pasts.try_emplace(row.id, Past{versions[i].first}).first->second;
          past.was_tuning = past.was_tuning || !row.holdout;
        }
      });
  return pasts;
}

}  // namespace

std::vector<Exposure> exposure_of(const Dataset& dataset, std::span<const Row> rows) {
  std::vector<store::CommitInfo> commits = dataset.history();
  std::ranges::reverse(commits);
  StringMap<Past> by_id = pasts_in(dataset, commits);
  std::vector<Past> pasts;
  pasts.reserve(rows.size());
  for (const Row& row : rows) pasts.push_back(by_id[row.id]);

  Ties ties;
  ties.add(dataset.tip().confirmed_links());
  for (const Row& row : rows) ties.add(row);
  // A row that has moved to the holdout still exposes those that it is linked to.
  Links tuning(ties);
  const auto was_seen = [&](std::size_t i) {
    return pasts[i].was_tuning || rows[i].seen_by_tuning;
  };
  each_in_order(
      rows.size(), [&](std::size_t i) { return text::Wording(rows[i].question); },
      [&](std::size_t i, const text::Wording& wording) {
        if (was_seen(i)) tuning.add(rows[i], wording, i);
      });
  std::map<std::pair<std::size_t, std::size_t>, bool> is_after;
  std::mutex mutex;
  const auto came_after = [&](std::size_t later, std::size_t earlier) {
    const std::lock_guard lock(mutex);
    const auto [known, is_new] = is_after.try_emplace({later, earlier}, false);
    if (is_new)
      known->second =
          later >= earlier && dataset.repository().includes(commits[later].id, commits[earlier].id);
    return known->second;
  };

  std::vector<Exposure> exposures(rows.size(), Exposure::none);
  parallel_for(rows.size(), [&](std::size_t i) {
    if (!rows[i].holdout) return;
    const Past past = pasts[i];
    const auto was_let_through = [&](std::size_t other, Reason reason) {
      // The guard knew nothing of a link until someone confirmed it.
      return reason == Reason::confirmed || !came_after(pasts[other].entered, past.entered);
    };
    if (was_seen(i)) {
      exposures[i] = Exposure::seen;
    } else if (tuning.any_of(rows[i], text::Wording(rows[i].question), was_let_through)) {
      exposures[i] = Exposure::linked;
    }
  });
  return exposures;
}

}  // namespace goldsmith::dataset
