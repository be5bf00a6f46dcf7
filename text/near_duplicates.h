#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "text/terms.h"

namespace goldsmith::text {

// Finds questions that share at least 80% of their stems, whatever their case, punctuation and
// word order, without comparing all pairs.
class NearDuplicates {
 public:
  void add(std::string_view question, std::size_t key);

  // The keys of the added questions that are near-duplicates of this one.
  [[nodiscard]] std::vector<std::size_t> find(std::string_view question) const;

 private:
  struct Entry {
    Terms terms;
    std::size_t key;
  };

  std::vector<Entry> entries_;
  std::unordered_map<Term, std::vector<std::uint32_t>> holders_;
};

}  // namespace goldsmith::text
