#include <algorithm>

#include "base/strings.h"
#include "generator/read/readers.h"
#include "text/table.h"

namespace goldsmith::generator {
namespace {

using text::Cells;
using Rows = std::vector<Cells>;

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

void write_csv(std::string_view source, TextWriter& out) {
  Rows rows = text::parse_csv(source).rows;

  // Whatever stands above the first well-filled row is a title or a note.
  const std::size_t width = text::usual_width(rows).first;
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
