#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace goldsmith::text {

// Finds which of many strings a text starts with. They must outlive it; empty ones never match.
class Prefixes {
 public:
  explicit Prefixes(const std::vector<std::string>& strings);

  // Their numbers, the longest first.
  [[nodiscard]] std::vector<std::size_t> of(std::string_view text) const;

 private:
  [[nodiscard]] std::size_t slot_of(std::string_view text) const;

  using Entry = std::pair<std::string_view, std::size_t>;
  std::vector<Entry> sorted_;
  std::size_t shortest_ = std::string_view::npos;
  std::vector<bool> openings_;  // By the hash of the first `shortest_` bytes. It stops most texts.
};

}  // namespace goldsmith::text
