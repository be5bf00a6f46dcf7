#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// The parts of reStructuredText that stand within one block.
namespace goldsmith::generator {

// The words of a paragraph without its roles, links and emphasis.
std::string rst_inline_text(std::string_view source);

struct RstTable {
  std::vector<std::vector<std::string>> rows;
  bool has_header = false;
  std::size_t lines = 0;  // How many it takes up; 0 if no table starts there.
};

// The grid or simple table that `lines` start with.
RstTable rst_table(std::span<const std::string_view> lines);

}  // namespace goldsmith::generator
