#include "text/near_duplicates.h"

#include <algorithm>

namespace goldsmith::text {
namespace {

// One analysis for every question, so that a row's language label cannot hide a duplicate.
Terms terms_of(std::string_view question) { return term_set(question, "en"); }

bool are_near(const Terms& a, const Terms& b) {
  const std::size_t shared = count_shared(a, b);
  return 5 * shared >= 4 * (a.size() + b.size() - shared);
}

}  // namespace

void NearDuplicates::add(std::string_view question, std::size_t key) {
  Terms terms = terms_of(question);
  for (const Term term : terms) {
    holders_[term].push_back(static_cast<std::uint32_t>(entries_.size()));
  }
  entries_.push_back({std::move(terms), key});
}

std::vector<std::size_t> NearDuplicates::find(std::string_view question) const {
  const Terms terms = terms_of(question);
  std::vector<const std::vector<std::uint32_t>*> lists;
  for (const Term term : terms) {
    if (const auto found = holders_.find(term); found != holders_.end()) {
      lists.push_back(&found->second);
    }
  }
  std::ranges::sort(lists, {}, [](const auto* list) { return list->size(); });

  // A match lacks at most a fifth of the terms, so it holds one of the rarest fifth plus one.
  const std::size_t needed = terms.size() - (terms.size() / 5);
  std::vector<std::size_t> keys;
  for (std::size_t i = 0; i < lists.size() && i + needed <= lists.size(); ++i) {
    for (const std::uint32_t entry : *lists[i]) {
      if (are_near(terms, entries_[entry].terms)) keys.push_back(entries_[entry].key);
    }
  }
  std::ranges::sort(keys);
  keys.erase(std::ranges::unique(keys).begin(), keys.end());
  return keys;
}

}  // namespace goldsmith::text
