#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

// The stored text of a document keeps its structure in a few Markdown-like marks:
//
//   ## Heading          - bullet           | head | head |      term             ```
//   A paragraph.        1. step            |---|                : its meaning    code
//                         - nested         | cell | cell |                       ```
//
// Every block but code is one line, indented by two spaces for each list around it. A paragraph
// that would look like something else starts with one more space.
namespace goldsmith::generator {

enum class BlockKind : std::uint8_t {
  heading,
  paragraph,
  bullet,
  step,
  table_head,
  table_row,
  term,
  meaning,
  code,
};

struct Block {
  std::string_view text;  // Without its mark, except for table rows.
  BlockKind kind = BlockKind::paragraph;
  std::uint8_t level = 0;  // A heading's level, or else the lists around the block.
  std::uint8_t mark = 0;   // The bytes between the start of the block and `text`.

  [[nodiscard]] bool is_item() const {
    return kind == BlockKind::bullet || kind == BlockKind::step;
  }
  [[nodiscard]] bool is_prose() const {
    return kind == BlockKind::paragraph || kind == BlockKind::meaning || is_item();
  }
};

std::vector<Block> parse_outline(std::string_view text);

std::vector<std::string_view> cells_of(const Block& row);

// The text from the start of one view to the end of another, in the same document.
inline std::string_view spanning(std::string_view first, std::string_view last) {
  return {first.data(), last.data() + last.size()};
}

}  // namespace goldsmith::generator
