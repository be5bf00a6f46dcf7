#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace goldsmith::generator {

struct ListMarker {
  int number = 0;          // 0 for a bullet.
  std::size_t length = 0;  // In bytes, with the space after it.
};

// The bullet or number that a line of plain text starts with.
std::optional<ListMarker> list_marker(std::string_view line);

// Whether the line repeats one punctuation mark, as under a heading.
bool is_rule(std::string_view line);

}  // namespace goldsmith::generator
