#include <csv.h>

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/strings.h"
#include "generator/read/readers.h"
#include "text/regex.h"

namespace goldsmith::generator {
namespace {

using Cells = std::vector<std::string>;
using Rows = std::vector<Cells>;

// Without empty rows, and without empty cells at the end of a row.
Rows parse(std::string_view source, char separator, bool is_whole) {
  Rows rows(1);
  const auto on_cell = [](void* bytes, std::size_t size, void* data) {
    const std::string_view cell(static_cast<const char*>(bytes), size);
    static_cast<Rows*>(data)->back().emplace_back(trim(cell));
  };
  const auto on_row = [](int, void* data) {
    Rows& all = *static_cast<Rows*>(data);
    while (!all.back().empty() && all.back().back().empty()) all.back().pop_back();
    if (!all.back().empty()) all.emplace_back();
  };
  csv_parser parser{};
  csv_init(&parser, 0);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  csv_parse(&parser, source.data(), source.size(), on_cell, on_row, &rows);
  // A stray quote inside a cell is forgiven. One that never closes has swallowed the rows after it.
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
  const bool closed = csv_fini(&parser, on_cell, on_row, &rows) == 0;
  csv_free(&parser);
  if (!closed && is_whole) throw InputError("a quote in row {} is never closed", rows.size());
  rows.pop_back();
  return rows;
}

// The width that most rows have, and how many have it.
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

char separator_of(std::string_view source) {
  char best = ',';
  std::pair<std::size_t, std::size_t> best_fit{0, 0};
  for (const char separator : {'\t', ';', ',', '|'}) {
    const Rows rows = parse(source.substr(0, 65536), separator, false);
    const auto split_rows = std::ranges::count_if(rows, [](auto& r) { return r.size() > 1; });
    const std::pair fit{static_cast<std::size_t>(split_rows), usual_width(rows).second};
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

std::size_t column_named(const Cells& header, std::string_view names) {
  const auto found =
      std::ranges::find_if(header, [&](auto& name) { return one_of(ascii_lower(name), names); });
  return static_cast<std::size_t>(found - header.begin());
}

// A sheet of articles, or of questions and answers, is prose under headings.
bool write_as_articles(const Rows& rows, TextWriter& out) {
  const Cells& header = rows[0];
  const std::size_t title = column_named(header, "question questions title heading subject");
  const std::size_t body = column_named(header, "answer answers text content body");
  if (body == header.size()) return false;
  for (std::size_t row = 1; row < rows.size(); ++row) {
    const Cells& cells = rows[row];
    if (title < header.size()) out.heading(2, cells[title]);
    for (const std::string_view line : split(cells[body], '\n')) out.paragraph(line);
    for (std::size_t i = 0; i < header.size(); ++i) {
      if (i != title && i != body && !cells[i].empty()) out.paragraph(header[i] + ": " + cells[i]);
    }
  }
  return true;
}

}  // namespace

Rows parse_csv(std::string_view source) {
  static const text::Regex kExcelHint("^\"?sep=(.)\"?\n");
  const text::Match hint = kExcelHint.find(source);
  if (hint) source.remove_prefix(hint[0].size());
  Rows rows = parse(source, hint ? hint[1][0] : separator_of(source), true);
  drop_empty_columns(rows);
  return rows;
}

void write_csv(std::string_view source, TextWriter& out) {
  Rows rows = parse_csv(source);

  // Whatever stands above the first well-filled row is a title or a note.
  const std::size_t width = usual_width(rows).first;
  const auto header = std::ranges::find_if(rows, [&](const Cells& cells) {
    const auto filled = cells.size() - static_cast<std::size_t>(std::ranges::count(cells, ""));
    return filled >= std::min<std::size_t>(width, 2) && 2 * filled > width;
  });
  for (auto above = rows.begin(); above != header; ++above) out.paragraph(join(*above, " "));
  rows.erase(rows.begin(), header);
  if (rows.empty()) return;
  for (Cells& cells : rows) cells.resize(std::max(cells.size(), rows[0].size()));
  if (!write_as_articles(rows, out)) out.table(rows, true);
}

}  // namespace goldsmith::generator
