#include "dataset/coverage.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <set>

#include "base/hash.h"
#include "base/parallel.h"

namespace goldsmith::dataset {
namespace {

template <typename Enum>
std::vector<Count> zero_counts() {
  std::vector<Count> counts;
  counts.reserve(kNames<Enum>.size());
  for (const char* name : kNames<Enum>) counts.push_back({name});
  return counts;
}

std::vector<Count> most_covered_first(const std::map<std::string, Count>& by_name) {
  std::vector<Count> counts;
  counts.reserve(by_name.size());
  for (const auto& [name, count] : by_name) counts.push_back({name, count.rows, count.passages});
  std::ranges::stable_sort(counts, std::greater{},
                           [](const Count& c) { return std::pair{c.rows, c.passages}; });
  return counts;
}

}  // namespace

CoverageTally::CoverageTally(const std::vector<DocumentInfo>& documents)
    : coverage_{.kinds = zero_counts<Kind>(),
                .sides = {{"tuning"}, {"holdout"}},
                .statuses = zero_counts<Status>()} {
  for (const DocumentInfo& info : documents) {
    Count& document = documents_[info.id];
    for (const TopicRun& run : info.topics) {
      topics_[run.topic].passages += run.passages;
      document.passages += run.passages;
    }
  }
}

void CoverageTally::add(const Row& row, std::size_t times) {
  coverage_.statuses[static_cast<std::size_t>(row.status)].rows += times;
  if (!is_live(row) || times == 0) return;
  coverage_.rows += times;
  coverage_.kinds[static_cast<std::size_t>(row.kind)].rows += times;
  coverage_.sides[row.holdout ? 1 : 0].rows += times;
  topics_[row.topic.empty() ? kNoTopic : row.topic].rows += times;
  std::set<std::string> cited;
  for (const Evidence& place : row.evidence.empty() ? row.distractors : row.evidence) {
    if (!place.doc.empty() && cited.insert(place.doc).second) documents_[place.doc].rows += times;
  }
}

Coverage CoverageTally::result() const {
  Coverage coverage = coverage_;
  coverage.topics = most_covered_first(topics_);
  coverage.documents = most_covered_first(documents_);
  return coverage;
}

Coverage coverage_of(const Edition& edition) {
  CoverageTally tally(edition.catalogue());
  const std::vector<std::string> paths = edition.row_paths();
  // Of the copies that a merge can leave, one counts: the holdout's, if there is one.
  tsl::robin_map<std::uint64_t, bool> is_held;
  in_order(
      paths.size(), [&](std::size_t i) { return edition.row_file(paths[i]).rows; },
      [&](std::size_t, const std::vector<Row>& rows) {
        for (const Row& row : rows) {
          const auto [known, is_new] = is_held.emplace(stable_hash(row.id), row.holdout);
          if (is_new) tally.add(row);
          if (row.holdout && !std::exchange(known.value(), true) && is_live(row))
            tally.move_to_holdout();
        }
      });
  return tally.result();
}

}  // namespace goldsmith::dataset
