#include "text/totals.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/strings.h"
#include "text/regex.h"

namespace goldsmith::text {
namespace {

constexpr std::size_t kLongestFoot = 4;

// The number that ends a cell, or 0.
double figure_in(const Cells& cells, std::size_t column) {
  static const Regex kFigure(R"((-?\d+(?:[.,]\d+)?)\W*$)");
  const Match figure = kFigure.find(column < cells.size() ? cells[column] : std::string_view());
  return figure ? std::strtod(replace_all(figure[1], ",", ".").c_str(), nullptr) : 0;
}

bool adds_up(const Cells& last, std::span<const Cells> above) {
  for (std::size_t column = 0; above.size() > 1 && column < last.size(); ++column) {
    const double figure = figure_in(last, column);
    if (figure == 0) continue;
    double sum = 0;
    for (const Cells& cells : above) sum += figure_in(cells, column);
    if (figure == static_cast<double>(above.size()) || std::abs(figure - sum) < 0.01) return true;
  }
  return false;
}

// "Total cost" may be a question with a figure for its answer, so it has to add up.
bool is_total(const Cells& last, std::span<const Cells> above) {
  static const Regex kLine(
      R"((?i)^\s*((?:grand |sub)?tota+l[es]?|sum(?:me|a)?|count|average|mean|gesamt\pL*|durchschnitt|somme|moyenne|итого|合[計计])?)"
      R"(((?: \pL+){0,3})[\s\d:.,%$€£-]*$)");
  const std::string line = join(last, " ");
  const Match parts = kLine.find(line);
  // Without the word, only a blank first cell tells it from a row of a table of figures.
  if (!parts || (parts[1].empty() && !(parts[2].empty() && line.starts_with(' ')))) return false;
  const bool is_bare = !parts[1].empty() && parts[2].empty();
  return (is_bare && !above.empty() && above[0].size() > 1) || adds_up(last, above);
}

bool is_note(const Cells& cells) {
  static const Regex kNote(
      R"((?i)^(?:export|generat|print|creat|download|updat)ed (?:on|at|by|from)\b[^?]*$)");
  return std::ssize(cells) - std::ranges::count(cells, "") == 1 && kNote.found_in(join(cells, ""));
}

}  // namespace

std::size_t rows_above_totals(std::span<const Cells> rows) {
  std::size_t data = rows.size();
  for (std::size_t row = rows.size(); row-- > rows.size() - std::min(rows.size(), kLongestFoot);) {
    if (is_total(rows[row], rows.first(row))) {
      data = row;
    } else if (!is_note(rows[row])) {
      break;
    }
  }
  return data;
}

}  // namespace goldsmith::text
