#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "schema/json.h"
#include "text/table.h"

namespace goldsmith::text {

// Its message lists the columns.
struct NoHeader : InputError {
  using InputError::InputError;
};

// The records of a file, whatever holds them: JSON Lines, a JSON array on its own or in a map, a
// map of columns, CSV or a workbook. Each is parsed only when it is asked for, on any thread.
class Records {
 public:
  // `is_header` picks a table's header among its first rows. Both throw InputError, and NoHeader if
  // it picks none.
  using HeaderTest = std::function<bool(const Cells&)>;
  Records(std::string text, const HeaderTest& is_header);
  Records(std::vector<Table> sheets, const HeaderTest& is_header);
  Records(const Records&) = delete;

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] bool is_table() const { return !tables_.empty(); }
  // The whole file; empty for a workbook.
  [[nodiscard]] const std::string& text() const { return text_; }

  // A table's row maps its header's names to the cells. Throws InputError.
  [[nodiscard]] Json at(std::size_t record) const;
  // Empty for a table's row.
  [[nodiscard]] std::string_view json_text(std::size_t record) const {
    return entries_[record].json;
  }
  // Frees the text of the records before this one, which cannot be read again.
  void forget_before(std::size_t record);
  // "line 12".
  [[nodiscard]] std::string place_of(std::size_t record) const;

 private:
  struct Entry {
    std::string_view json;
    std::size_t line = 0;
    std::size_t table = 0;
    const Cells* header = nullptr;
    const Cells* cells = nullptr;
  };

  void split_json();
  void split_values(std::size_t from, bool is_in_array);
  bool split_columns(const Json& map);
  void find_headers(const HeaderTest& is_header);

  std::string text_;
  std::size_t forgotten_ = 0;
  std::vector<Table> tables_;
  std::vector<std::string> rewritten_;
  std::vector<Entry> entries_;
};

}  // namespace goldsmith::text
