#pragma once

#include <tsl/robin_map.h>

#include <cstdint>
#include <vector>

namespace goldsmith {

// Values filed under 64-bit hashes, several to a hash, in two flat arrays: with a node for each,
// the standard multimap takes three times the memory and most of an import's time.
template <typename Value>
class HashIndex {
 public:
  void add(std::uint64_t hash, Value value) {
    std::uint32_t& newest = newest_[hash];
    entries_.push_back({std::move(value), newest});
    newest = static_cast<std::uint32_t>(entries_.size());
  }

  // Tests the values under the hash, newest first, until one passes. Null if none does.
  template <typename Test>
  const Value* find(std::uint64_t hash, Test test) const {
    const auto found = newest_.find(hash);
    for (std::uint32_t at = found == newest_.end() ? 0 : found->second; at > 0;
         at = entries_[at - 1].older) {
      if (test(entries_[at - 1].value)) return &entries_[at - 1].value;
    }
    return nullptr;
  }
  [[nodiscard]] const Value* find(std::uint64_t hash) const {
    return find(hash, [](const Value&) { return true; });
  }

 private:
  struct Entry {
    Value value;
    std::uint32_t older;  // From 1; 0 ends the list.
  };

  tsl::robin_map<std::uint64_t, std::uint32_t> newest_;
  std::vector<Entry> entries_;
};

}  // namespace goldsmith
