#include "text/search.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace goldsmith::text {
namespace {

constexpr float kSaturation = 1.2F;     // BM25's k1.
constexpr float kLengthWeight = 0.75F;  // BM25's b.

}  // namespace

Bag to_bag(Terms terms) {
  std::ranges::sort(terms);
  Bag bag;
  bag.reserve(terms.size());
  for (const Term term : terms) {
    if (bag.empty() || bag.back().term != term) bag.push_back({term, 0});
    ++bag.back().count;
  }
  bag.shrink_to_fit();
  return bag;
}

SearchIndex::SearchIndex(const std::vector<Bag>& bags) {
  for (const Bag& bag : bags) {
    for (const TermCount& entry : bag) ++postings_[entry.term].size;
  }
  std::uint32_t entries = 0;
  for (auto each = postings_.begin(); each != postings_.end(); ++each)
    entries += std::exchange(each.value(), {entries, 0}).size;
  texts_.resize(entries);
  counts_.resize(entries);

  double total = 1;
  for (std::uint32_t text = 0; text < bags.size(); ++text) {
    float length = 0;
    for (const auto [term, times] : bags[text]) {
      Postings& postings = postings_[term];
      const std::size_t at = postings.first + postings.size++;
      texts_[at] = text;
      counts_[at] = static_cast<std::uint8_t>(std::min(times, 255U));
      length += static_cast<float>(times);
    }
    length_norms_.push_back(length);
    total += length;
  }
  for (float& norm : length_norms_) {
    const auto relative = static_cast<float>(norm * static_cast<double>(bags.size()) / total);
    norm = kSaturation * (1 - kLengthWeight + (kLengthWeight * relative));
  }
}

bool SearchIndex::has(std::size_t text, Term term) const {
  return std::ranges::binary_search(with(term), text);
}

std::span<const std::uint32_t> SearchIndex::with(Term term) const {
  const auto found = postings_.find(term);
  return found == postings_.end()
             ? std::span<const std::uint32_t>{}
             : std::span(texts_).subspan(found->second.first, found->second.size);
}

std::vector<std::uint32_t> SearchIndex::with_most(const Terms& terms, std::size_t least) const {
  std::vector<std::uint32_t> texts;
  if (least == 0 || least > terms.size()) return texts;
  std::vector<std::span<const std::uint32_t>> lists;
  lists.reserve(terms.size());
  for (const Term term : terms) lists.push_back(with(term));
  std::ranges::sort(lists, {}, [](auto list) { return list.size(); });

  // A text that may miss only n terms holds one of the n + 1 rarest.
  const std::size_t may_miss = terms.size() - least;
  for (std::size_t i = 0; i <= may_miss; ++i) {
    std::vector<std::uint32_t> merged;
    std::ranges::set_union(texts, lists[i], std::back_inserter(merged));
    texts = std::move(merged);
  }
  std::erase_if(texts, [&](std::uint32_t text) {
    std::size_t missed = 0;
    return std::ranges::any_of(lists, [&](auto list) {
      return !std::ranges::binary_search(list, text) && ++missed > may_miss;
    });
  });
  return texts;
}

double SearchIndex::idf(Term term) const {
  const auto holders = static_cast<double>(with(term).size());
  return std::log(1 +
                  ((static_cast<double>(length_norms_.size()) - holders + 0.5) / (holders + 0.5)));
}

std::vector<float> SearchIndex::scores_for(const Terms& query) const {
  std::vector<float> scores(length_norms_.size());
  for (const Term term : query) {
    const auto found = postings_.find(term);
    if (found == postings_.end()) continue;
    const auto weight = static_cast<float>(idf(term));
    const auto [first, size] = found->second;
    for (std::size_t i = first; i < first + size; ++i) {
      const auto times = static_cast<float>(counts_[i]);
      scores[texts_[i]] += weight * times / (times + length_norms_[texts_[i]]);
    }
  }
  return scores;
}

std::vector<std::uint32_t> SearchIndex::top(const Terms& query, std::size_t most) const {
  const std::vector<float> scores = scores_for(query);
  std::vector<std::uint32_t> best;
  float least = 0;
  for (std::uint32_t text = 0; text < scores.size() && most > 0; ++text) {
    if (scores[text] <= least) continue;
    best.insert(std::ranges::upper_bound(best, scores[text], std::greater{},
                                         [&](std::uint32_t other) { return scores[other]; }),
                text);
    if (best.size() > most) best.pop_back();
    if (best.size() == most) least = scores[best.back()];
  }
  return best;
}

int SearchIndex::rank(const Terms& query, std::size_t text) const {
  const std::vector<float> scores = scores_for(query);
  const float own = scores[text];
  return 1 + static_cast<int>(std::ranges::count_if(scores, [own](float s) { return s > own; }));
}

}  // namespace goldsmith::text
