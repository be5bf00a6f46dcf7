#include "dataset/coverage.h"

#include <algorithm>
#include <set>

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

Coverage coverage_of(const Edition& edition) {
  std::map<std::string, Count> topics;
  std::map<std::string, Count> documents;
  for (const DocumentInfo& info : edition.catalogue()) {
    Count& document = documents[info.id];
    for (const TopicRun& run : info.topics) {
      topics[run.topic].passages += run.passages;
      document.passages += run.passages;
    }
  }
  Coverage coverage{.kinds = zero_counts<Kind>(),
                    .sides = {{"tuning"}, {"holdout"}},
                    .statuses = zero_counts<Status>()};
  for (const Row& row : edition.rows()) {
    ++coverage.statuses[static_cast<std::size_t>(row.status)].rows;
    if (!is_live(row)) continue;
    ++coverage.rows;
    ++coverage.kinds[static_cast<std::size_t>(row.kind)].rows;
    ++coverage.sides[row.holdout ? 1 : 0].rows;
    ++topics[row.topic.empty() ? "(no topic)" : row.topic].rows;
    std::set<std::string> cited;
    for (const Evidence& place : row.evidence.empty() ? row.distractors : row.evidence) {
      if (!place.doc.empty() && cited.insert(place.doc).second) ++documents[place.doc].rows;
    }
  }
  coverage.topics = most_covered_first(topics);
  coverage.documents = most_covered_first(documents);
  return coverage;
}

}  // namespace goldsmith::dataset
