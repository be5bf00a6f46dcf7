#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace goldsmith::text {

using Cells = std::vector<std::string>;

struct Table {
  std::string name;  // A sheet's.
  std::vector<Cells> rows;
  std::vector<std::size_t> lines;  // Where each row starts, from 1.
};

// Whatever the separator, without empty rows and columns. Throws InputError for an open quote.
Table parse_csv(std::string_view source);

// The width that most rows have, and how many have it.
std::pair<std::size_t, std::size_t> usual_width(const std::vector<Cells>& rows);

// One line of CSV. A cell that a spreadsheet would take for a formula gets a leading apostrophe.
std::string to_csv_line(const Cells& cells);
// Takes that apostrophe off again.
std::string_view unguarded(std::string_view cell);

}  // namespace goldsmith::text
