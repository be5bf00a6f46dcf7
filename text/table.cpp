#include "text/table.h"

#include <csv.h>

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/strings.h"
#include "text/regex.h"

namespace goldsmith::text {
namespace {

using Rows = std::vector<Cells>;

// Without empty rows, and without empty cells at the end of a row.
Table parse(std::string_view source, char separator, bool is_whole) {
  Table table{.rows = Rows(1), .lines = {1}};
  const auto on_cell = [](void* bytes, std::size_t size, void* data) {
    const std::string_view cell(static_cast<const char*>(bytes), size);
    static_cast<Table*>(data)->rows.back().emplace_back(trim(cell));
  };
  const auto on_row = [](int, void* data) {
    Table& all = *static_cast<Table*>(data);
    Cells& cells = all.rows.back();
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    if (!cells.empty()) all.rows.emplace_back();
    all.lines.resize(all.rows.size() - 1);
  };
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  for (std::size_t line = 1; !source.empty(); ++line) {
    const std::size_t size = std::min(source.find('\n'), source.size() - 1) + 1;
    table.lines.resize(table.rows.size(), line);
    csv_parse(&parser, source.data(), size, on_cell, on_row, &table);
    source.remove_prefix(size);
  }
  // A stray quote inside a cell is forgiven. One that never closes has swallowed the rows after it.
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
  const bool closed = csv_fini(&parser, on_cell, on_row, &table) == 0;
  csv_free(&parser);
  if (!closed && is_whole)
    throw InputError("a quote in the row at line {} is never closed", table.lines.back());
  table.rows.pop_back();
  table.lines.resize(table.rows.size(), 1);
  return table;
}

char separator_of(std::string_view source) {
  char best = ',';
  std::pair<double, double> best_fit{0, 0};
  for (const char separator : {'\t', ';', ',', '|'}) {
    const Rows rows = parse(source.substr(0, 65536), separator, false).rows;
    // Shares, since the wrong separator makes a row of each line of a quoted cell.
    const auto share = [&](auto count) {
      return static_cast<double>(count) /
             static_cast<double>(std::max<std::size_t>(rows.size(), 1));
    };
    const std::pair fit{share(std::ranges::count_if(rows, [](auto& r) { return r.size() > 1; })),
                        share(usual_width(rows).second)};
    if (fit > best_fit) std::tie(best, best_fit) = std::tie(separator, fit);
  }
  return best;
}

void drop_empty_columns(Rows& rows) {
  std::vector<bool> used;
  for (const Cells& cells : rows) {
    used.resize(std::max(used.size(), cells.size()));
    for (std::size_t i = 0; i < cells.size(); ++i) used[i] = used[i] || !cells[i].empty();
  }
  for (Cells& cells : rows) {
    for (std::size_t i = cells.size(); i-- > 0;) {
      if (!used[i]) cells.erase(cells.begin() + static_cast<std::ptrdiff_t>(i));
    }
  }
}

bool looks_like_formula(std::string_view cell) {
  const std::size_t first = cell.find_first_not_of("' ");
  return first != std::string_view::npos && contains("=+-@\t\r", cell.substr(first, 1));
}

}  // namespace

std::pair<std::size_t, std::size_t> usual_width(const Rows& rows) {
  std::map<std::size_t, std::size_t> counts;
  for (const Cells& cells : rows) {
    if (cells.size() > 1) ++counts[cells.size()];
  }
  std::pair<std::size_t, std::size_t> usual{1, 0};
  for (const auto& width : counts) {
    if (width.second >= usual.second) usual = width;
  }
  return usual;
}

Table parse_csv(std::string_view source) {
  static const Regex kExcelHint("^\"?sep=(.)\"?\n");
  const Match hint = kExcelHint.find(source);
  if (hint) source.remove_prefix(hint[0].size() - 1);
  Table table = parse(source, hint ? hint[1][0] : separator_of(source), true);
  drop_empty_columns(table.rows);
  return table;
}

std::string to_csv_line(const Cells& cells) {
  std::string line;
  for (const std::string& cell : cells) {
    const std::string text = looks_like_formula(cell) ? "'" + cell : cell;
    const bool needs_quotes = text.find_first_of(",;\t\"\r\n") != std::string::npos;
    line += needs_quotes ? '"' + replace_all(text, "\"", "\"\"") + '"' : text;
    line += &cell == &cells.back() ? "\r\n" : ",";
  }
  return line;
}

std::string_view unguarded(std::string_view cell) {
  return cell.substr(cell.starts_with('\'') && looks_like_formula(cell) ? 1 : 0);
}

}  // namespace goldsmith::text
