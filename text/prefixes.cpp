#include "text/prefixes.h"

#include <algorithm>
#include <bit>

#include "base/hash.h"

namespace goldsmith::text {

Prefixes::Prefixes(const std::vector<std::string>& strings)
    : openings_(std::bit_ceil(64 * strings.size())) {
  for (std::size_t i = 0; i < strings.size(); ++i) {
    if (strings[i].empty()) continue;
    sorted_.emplace_back(strings[i], i);
    shortest_ = std::min(shortest_, strings[i].size());
  }
  std::ranges::sort(sorted_);
  for (const Entry& entry : sorted_) openings_[slot_of(entry.first)] = true;
}

std::size_t Prefixes::slot_of(std::string_view text) const {
  return stable_hash(text.substr(0, shortest_)) & (openings_.size() - 1);
}

std::vector<std::size_t> Prefixes::of(std::string_view text) const {
  std::vector<std::size_t> found;
  if (text.size() < shortest_ || !openings_[slot_of(text)]) return found;
  // Any earlier prefix of the text is also a prefix of the last string that is not after it.
  for (auto end = sorted_.end(); text.size() >= shortest_;) {
    end = std::ranges::upper_bound(sorted_.begin(), end, text, {}, &Entry::first);
    if (end == sorted_.begin()) break;
    const auto& [last, number] = *--end;
    text = {text.begin(), std::ranges::mismatch(text, last).in1};
    if (text.size() == last.size()) found.push_back(number);
  }
  return found;
}

}  // namespace goldsmith::text
