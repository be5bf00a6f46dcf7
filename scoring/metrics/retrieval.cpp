#include <algorithm>
#include <cmath>

#include "scoring/metrics/stages.h"

namespace goldsmith::scoring {
namespace {

double ratio(double part, std::size_t whole) {
  return whole == 0 ? 0 : part / static_cast<double>(whole);
}

struct Hit {
  std::size_t rank;
  int grade;
};

// In rank order. Evidence that a cut between chunks parts counts at its first part, if the rest is
// within `cut`. Evidence in one chunk is one hit, so that no ranking beats the ideal one.
std::vector<Hit> hits_of(const Sightings& seen, std::size_t cut, int min_grade) {
  std::vector<Hit> hits;
  for (const Sightings::Found& found : seen.evidence) {
    if (found.grade >= min_grade)
      hits.push_back({found.whole < cut ? found.first : found.whole, found.grade});
  }
  std::ranges::sort(hits, {}, [](const Hit& hit) { return std::pair(hit.rank, -hit.grade); });
  hits.erase(
      std::ranges::unique(
          hits, [](const Hit& a, const Hit& b) { return a.rank == b.rank && a.rank != kNever; })
          .begin(),
      hits.end());
  return hits;
}

double ndcg(std::vector<Hit> hits, std::size_t cut) {
  const auto gain = [cut](std::size_t rank, int grade) {
    return rank < cut ? grade / std::log2(static_cast<double>(rank) + 2) : 0;
  };
  double gained = 0;
  for (const Hit& hit : hits) gained += gain(hit.rank, hit.grade);
  std::ranges::sort(hits, std::greater{}, &Hit::grade);
  double ideal = 0;
  for (std::size_t rank = 0; rank < hits.size(); ++rank) ideal += gain(rank, hits[rank].grade);
  return ideal > 0 ? gained / ideal : 0;
}

}  // namespace

void measure_retrieval(const Sightings& retrieved, const Grading& grading, Values& values) {
  std::vector<Sightings::Found> wanted = retrieved.evidence;
  std::erase_if(wanted,
                [&](const Sightings::Found& found) { return found.grade < grading.min_grade; });
  for (const std::size_t cut : grading.cuts) {
    const auto found = static_cast<double>(
        std::ranges::count_if(wanted, [cut](auto& evidence) { return evidence.whole < cut; }));
    double relevant = 0;
    double precisions = 0;
    for (std::size_t rank = 0; rank < std::min(cut, retrieved.grades.size()); ++rank) {
      if (retrieved.grades[rank] >= grading.min_grade) precisions += ratio(++relevant, rank + 1);
    }
    const std::string at = "@" + std::to_string(cut);
    values["recall" + at] = ratio(found, wanted.size());
    values["precision" + at] = ratio(relevant, cut);
    values["hit_rate" + at] = found > 0 ? 1 : 0;
    values["ndcg" + at] = ndcg(hits_of(retrieved, cut, 1), cut);
    values.emplace("context_precision", relevant > 0 ? precisions / relevant : 0);
  }
  const std::vector<Hit> hits = hits_of(retrieved, kNever, grading.min_grade);
  double precisions = 0;
  for (std::size_t i = 0; i < hits.size() && hits[i].rank != kNever; ++i)
    precisions += ratio(static_cast<double>(i + 1), hits[i].rank + 1);
  values["mrr"] = hits.empty() || hits[0].rank == kNever ? 0 : ratio(1, hits[0].rank + 1);
  values["map"] = ratio(precisions, hits.size());
  double held = 0;
  for (const Sightings::Found& found : wanted) held += found.share;
  values["context_recall"] = ratio(held, wanted.size());
}

}  // namespace goldsmith::scoring
