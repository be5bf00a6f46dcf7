#include "generator/read/rst_inline.h"

#include "base/strings.h"
#include "generator/read/text_writer.h"
#include "text/regex.h"
#include "text/unicode.h"

namespace goldsmith::generator {
namespace {

std::string role_text(std::string_view role, std::string_view content) {
  static const text::Regex kTitled(R"(^(.*\S)\s*<[^<>]+>$)");
  if (const text::Match titled = kTitled.find(content)) return std::string(titled[1]);
  if (role == "pep" || role == "rfc")
    return (role == "pep" ? "PEP " : "RFC ") + std::string(content);
  // These show the title of their target, which is in another file.
  if (one_of(role, "ref doc numref")) return std::string(kGap);
  if (role.empty() ||
      one_of(role, "term dfn abbr emphasis strong guilabel menuselection program")) {
    return std::string(content);
  }
  if (content.starts_with('~')) content.remove_prefix(content.find_last_of("~.") + 1);
  return inline_code(content.substr(content.starts_with('!') ? 1 : 0));
}

// Cuts a line at the columns where the border's runs of '=' or '-' begin.
void add_cells(std::string_view line, const std::vector<std::size_t>& starts, bool is_grid,
               std::vector<std::string>& cells) {
  cells.resize(starts.size());
  const auto byte = [&](std::size_t column) {
    return column < starts.size() ? std::min(text::byte_offset(line, starts[column]), line.size())
                                  : line.size();
  };
  for (std::size_t i = 0; i < starts.size(); ++i) {
    const std::string_view cell = line.substr(byte(i), byte(i + 1) - byte(i));
    text::append_wrapped(cells[i], trim(is_grid ? trim_end(cell, "|+") : cell));
  }
}

}  // namespace

std::string rst_inline_text(std::string_view source) {
  static const text::Regex kMarkup(
      R"(``(.+?)``|(?::([\w.:+-]+):)?`([^`]+)`_{0,2}|\*\*(\S.*?)\*\*|\B\*([^\s*](?:[^*]*[^\s*])?)\*)"
      R"(|\s\[[#*\w]+\]_|\\(.)|\b([A-Za-z][A-Za-z0-9-]*)__?\b|(\|\w[\w -]*\|)_{0,2})");
  if (source.find_first_of("`*\\_|") == std::string_view::npos) return std::string(source);
  return kMarkup.replace(source, [](const text::Match& match) {
    if (!match[1].empty()) return inline_code(match[1]);
    if (!match[3].empty()) return role_text(match[2], match[3]);
    if (!match[8].empty()) return std::string(kGap);
    return std::string(match[4]).append(match[5]).append(trim(match[6])).append(match[7]);
  });
}

RstTable rst_table(std::span<const std::string_view> lines) {
  static const text::Regex kBorder(R"(^\s*(?:\+(?:[-=]+\+)+|=+(?: +=+)+)$)");
  static const text::Regex kColumn("[-=]+");
  RstTable table;
  if (!kBorder.found_in(lines[0])) return table;
  const bool is_grid = contains(lines[0], "+");
  std::vector<std::size_t> starts;
  for (const auto& run : kColumn.find_all(lines[0]))
    starts.push_back(text::begin_in(lines[0], run[0]));

  bool row_is_open = false;
  for (table.lines = 1; table.lines < lines.size(); ++table.lines) {
    const std::string_view line = lines[table.lines];
    if (line.empty() && (is_grid || kBorder.found_in(lines[table.lines - 1]))) break;
    if (trim(line, " -=+").empty()) {
      const bool more_follows = table.lines + 1 < lines.size() && !lines[table.lines + 1].empty();
      table.has_header = table.has_header || (contains(line, "=") && more_follows);
      row_is_open = false;
      continue;
    }
    const bool continues = is_grid || (line.size() > starts[0] && line[starts[0]] == ' ');
    if (!row_is_open || !continues) table.rows.emplace_back();
    add_cells(line, starts, is_grid, table.rows.back());
    row_is_open = true;
  }
  for (auto& cells : table.rows) {
    for (std::string& cell : cells) cell = rst_inline_text(cell);
  }
  return table;
}

}  // namespace goldsmith::generator
