#include "generator/corpus/outline.h"

#include <algorithm>

#include "base/strings.h"

namespace goldsmith::generator {
namespace {

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

std::string_view take_code(std::string_view fence, std::string_view& text) {
  const char* begin = text.data();
  const char* end = begin;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    if (line == fence) break;
    end = line.data() + line.size();
  }
  return {begin, end};
}

Block marked(std::string_view line, std::size_t mark, BlockKind kind, std::size_t level) {
  return {line.substr(mark), kind, static_cast<std::uint8_t>(level),
          static_cast<std::uint8_t>(mark)};
}

Block parse_line(std::string_view line, std::size_t depth) {
  const std::size_t hashes = line.find_first_not_of('#');
  const std::size_t digits = line.find_first_not_of("0123456789");
  if (hashes > 0 && hashes <= 6 && line[hashes] == ' ') {
    return marked(line, hashes + 1, BlockKind::heading, hashes);
  }
  if (digits > 0 && digits <= 10 && line.substr(digits).starts_with(". ")) {
    return marked(line, digits + 2, BlockKind::step, depth);
  }
  if (line.starts_with("- ")) return marked(line, 2, BlockKind::bullet, depth);
  if (line.starts_with(": ")) return marked(line, 2, BlockKind::meaning, depth);
  return marked(line, 0, line.starts_with("| ") ? BlockKind::table_row : BlockKind::paragraph,
                depth);
}

}  // namespace

std::vector<Block> parse_outline(std::string_view text) {
  std::vector<Block> blocks;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    const std::size_t indent = line.find_first_not_of(' ');
    if (indent == std::string_view::npos) continue;
    const std::string_view rest = line.substr(indent);
    if (indent % 2 == 1) {
      blocks.push_back(marked(rest, 0, BlockKind::paragraph, indent / 2));
    } else if (rest.starts_with("```")) {
      blocks.push_back(marked(take_code(line, text), 0, BlockKind::code, indent / 2));
    } else if (rest == "|---|" && !blocks.empty()) {
      blocks.back().kind = BlockKind::table_head;
    } else {
      const Block block = parse_line(rest, indent / 2);
      if (block.kind == BlockKind::meaning && !blocks.empty()) blocks.back().kind = BlockKind::term;
      blocks.push_back(block);
    }
  }
  blocks.shrink_to_fit();
  return blocks;
}

std::vector<std::string_view> cells_of(const Block& row) {
  std::vector<std::string_view> cells;
  std::string_view rest = row.text.substr(1);
  for (auto end = rest.find(" |"); end != std::string_view::npos; end = rest.find(" |")) {
    cells.push_back(trim(rest.substr(0, end)));
    rest.remove_prefix(end + 2);
  }
  return cells;
}

}  // namespace goldsmith::generator
