#include "generator/topics/clusters.h"

#include <algorithm>
#include <cmath>

#include "base/parallel.h"

namespace goldsmith::generator {
namespace {

constexpr std::size_t kTermsOfAPassage = 24;
constexpr std::size_t kTermsOfACentroid = 200;
constexpr std::size_t kLargestSample = 6000;
constexpr int kRounds = 8;

// Adds up repeated terms, keeps the heaviest, and scales to length one.
Vector condensed(Vector weights, std::size_t kept) {
  std::ranges::stable_sort(weights, {}, &Weight::term);
  Vector sum;
  for (const Weight& weight : weights) {
    if (sum.empty() || sum.back().term != weight.term) sum.push_back({weight.term, 0});
    sum.back().value += weight.value;
  }
  if (sum.size() > kept) {
    std::ranges::nth_element(sum, sum.begin() + static_cast<std::ptrdiff_t>(kept), {},
                             [](const Weight& w) { return std::pair{-w.value, w.term}; });
    sum.resize(kept);
    sum.shrink_to_fit();
    std::ranges::sort(sum, {}, &Weight::term);
  }
  float squares = 0;
  for (const Weight& weight : sum) squares += weight.value * weight.value;
  for (Weight& weight : sum) weight.value /= std::sqrt(squares);
  return sum;
}

// Seeds far from each other, yet typical: of a few distant candidates, the one that would gain
// most.
std::vector<Vector> seeds(const std::vector<Vector>& vectors, const std::vector<PassageId>& sample,
                          std::size_t count) {
  constexpr std::size_t kCandidates = 12;
  constexpr std::size_t kJudges = 1500;
  std::vector<Vector> judges;
  for (std::size_t i = 0; i < sample.size(); i += 1 + (sample.size() / kJudges)) {
    judges.push_back(vectors[sample[i]]);
  }
  // Indexed by term, one pass gives a candidate's similarity to every judge.
  const Centroids panel(judges);
  std::vector<float> covered(judges.size());
  std::vector<Vector> chosen;
  for (std::size_t turn = 0; chosen.size() < count;) {
    std::size_t best = 0;
    float best_gain = -1;
    for (std::size_t i = 0; i < kCandidates; ++i) {
      const std::size_t candidate = (++turn * 7919) % judges.size();
      const std::vector<float> near = panel.similarities(judges[candidate]);
      float gain = 0;
      for (std::size_t j = 0; j < judges.size(); ++j) gain += std::max(0.0F, near[j] - covered[j]);
      if (gain > best_gain) std::tie(best, best_gain) = std::tie(candidate, gain);
    }
    const std::vector<float> near = panel.similarities(judges[best]);
    for (std::size_t j = 0; j < judges.size(); ++j) covered[j] = std::max(covered[j], near[j]);
    chosen.push_back(judges[best]);
  }
  return chosen;
}

std::vector<std::vector<PassageId>> assign(const std::vector<Vector>& vectors,
                                           const std::vector<PassageId>& members,
                                           const std::vector<Vector>& centres) {
  const Centroids centroids(centres);
  std::vector<std::size_t> nearest(members.size());
  parallel_for(members.size(), [&](std::size_t i) {
    nearest[i] = centroids.nearest(vectors[members[i]]).centroid;
  });
  std::vector<std::vector<PassageId>> groups(centres.size());
  for (std::size_t i = 0; i < members.size(); ++i) groups[nearest[i]].push_back(members[i]);
  std::erase_if(groups, [](const auto& group) { return group.empty(); });
  return groups;
}

}  // namespace

std::vector<Vector> passage_vectors(const Corpus& corpus) {
  const text::SearchIndex& index = corpus.index();
  std::vector<Vector> vectors(corpus.passages().size());
  parallel_for(vectors.size(), [&](std::size_t passage) {
    Vector weights;
    for (const auto [term, count] : corpus.bag(passage)) {
      // A word of one passage alone joins it to nothing.
      const double rarity = index.with(term).size() > 1 ? index.idf(term) : 0.1;
      weights.push_back({term, static_cast<float>(std::sqrt(count) * rarity)});
    }
    vectors[passage] = condensed(std::move(weights), kTermsOfAPassage);
  });
  parallel_for(corpus.documents().size(), [&](std::size_t document) {
    const Outline& outline = corpus.outline(document);
    Vector all;
    for (PassageId id = outline.first_passage; id < outline.end_passage; ++id) {
      all.insert(all.end(), vectors[id].begin(), vectors[id].end());
    }
    // A book has many topics, so the longer a document, the less it pulls.
    const float pull =
        std::min(1.2F, 50.0F / static_cast<float>(1 + outline.end_passage - outline.first_passage));
    Vector theme = condensed(std::move(all), kTermsOfAPassage);
    for (Weight& weight : theme) weight.value *= pull;
    for (PassageId id = outline.first_passage; id < outline.end_passage; ++id) {
      vectors[id].insert(vectors[id].end(), theme.begin(), theme.end());
      vectors[id] = condensed(std::move(vectors[id]), kTermsOfAPassage + 8);
    }
  });
  return vectors;
}

Vector centroid(const std::vector<Vector>& vectors, std::span<const PassageId> members) {
  Vector all;
  for (const PassageId id : members) all.insert(all.end(), vectors[id].begin(), vectors[id].end());
  return condensed(std::move(all), kTermsOfACentroid);
}

float similarity(const Vector& a, const Vector& b) {
  float sum = 0;
  for (auto i = a.begin(), j = b.begin(); i != a.end() && j != b.end();) {
    if (i->term == j->term) sum += i->value * j->value;
    const text::Term lower = std::min(i->term, j->term);
    i += i->term == lower ? 1 : 0;
    j += j->term == lower ? 1 : 0;
  }
  return sum;
}

Centroids::Centroids(const std::vector<Vector>& centroids) : count_(centroids.size()) {
  for (std::uint32_t i = 0; i < centroids.size(); ++i) {
    for (const Weight& weight : centroids[i]) by_term_[weight.term].emplace_back(i, weight.value);
  }
}

std::vector<float> Centroids::similarities(const Vector& vector) const {
  std::vector<float> sums(count_);
  for (const Weight& weight : vector) {
    const auto found = by_term_.find(weight.term);
    if (found == by_term_.end()) continue;
    for (const auto& [centre, value] : found->second) sums[centre] += value * weight.value;
  }
  return sums;
}

Centroids::Nearest Centroids::nearest(const Vector& vector) const {
  if (count_ == 0) return {};
  const std::vector<float> sums = similarities(vector);
  const auto best = std::ranges::max_element(sums);
  return {static_cast<std::size_t>(best - sums.begin()), *best};
}

std::vector<std::vector<PassageId>> cluster(const std::vector<Vector>& vectors,
                                            const std::vector<PassageId>& members,
                                            std::size_t count) {
  if (members.empty()) return {};
  std::vector<PassageId> sample;
  for (std::size_t i = 0; i < members.size(); i += 1 + (members.size() / kLargestSample)) {
    sample.push_back(members[i]);
  }
  std::vector<Vector> centres = seeds(vectors, sample, count);
  for (int round = 0; round < kRounds; ++round) {
    const auto groups = assign(vectors, sample, centres);
    centres.resize(groups.size());
    parallel_for(groups.size(), [&](std::size_t i) { centres[i] = centroid(vectors, groups[i]); });
  }
  return assign(vectors, members, centres);
}

}  // namespace goldsmith::generator
