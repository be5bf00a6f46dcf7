#include "text/records.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/memory.h"
#include "base/strings.h"
#include "text/loose_json.h"
#include "text/regex.h"
#include "text/totals.h"
#include "text/unicode.h"

namespace goldsmith::text {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

// The byte after the JSON value that starts at `at`, going by its brackets alone.
std::size_t end_of_value(std::string_view text, std::size_t at) {
  for (int depth = 0; at < text.size();) {
    const char c = text[at];
    depth += c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0;
    if (depth < 0 || (depth == 0 && c == ',')) break;
    at = c == '"' ? end_of_json_string(text, at) : at + 1;
    if (depth == 0 && (c == ']' || c == '}')) break;
  }
  return at;
}

// Where the array of records starts in a map that only wraps one; npos if it is a record itself.
std::size_t wrapped_array(std::string_view text) {
  static const Regex kMember(R"re(^[\s,{]*"([^"]*)"\s*:\s*)re");
  std::size_t array = kNone;
  for (std::size_t at = 0; const Match next = kMember.find(text.substr(at));
       at = end_of_value(text, at)) {
    at += next[0].size();
    if (one_of(next[1], "question input inputs user_input query attributes run_type")) return kNone;
    if (text.substr(at).starts_with('[') &&
        one_of(next[1], "data examples samples goldens items events rows records questions tests"))
      array = std::min(array, at);
  }
  return array;
}

// Comments above JSON, and the fence that a chat puts around it. The lines keep their numbers.
void blank_out_wrapping(std::string& text) {
  static const Regex kAbove(R"(^((?:\s*(?:#|//|```).*\n)+)\s*(?:\{|\[\s*\{))");
  const Match above = kAbove.find(text);
  if (!above) return;
  std::replace_if(
      text.begin(), text.begin() + std::ssize(above[1]), [](char c) { return c != '\n'; }, ' ');
  if (trim(text).ends_with("\n```")) text.resize(text.rfind("```"));
}

}  // namespace

Records::Records(std::string text, const HeaderTest& is_header) : text_(std::move(text)) {
  static const Regex kJson(R"(^\s*(?:\{|\[\s*[{\]]))");
  blank_out_wrapping(text_);
  if (kJson.found_in(text_)) {
    split_json();
  } else {
    tables_.push_back(parse_csv(text_));
    find_headers(is_header);
  }
}

Records::Records(std::vector<Table> sheets, const HeaderTest& is_header)
    : tables_(std::move(sheets)) {
  find_headers(is_header);
}

void Records::split_json() {
  const std::string_view text = trim(text_);
  const std::size_t begin = begin_in(text_, text);
  if (text.starts_with('[')) {
    split_values(begin + 1, true);
    return;
  }
  const std::string_view first_line = trim(text.substr(0, text.find('\n')));
  const bool is_one_value =
      text.starts_with('{') && end_of_value(text, 0) == text.size() && text.ends_with('}');
  if (const std::size_t array = is_one_value ? wrapped_array(text) : kNone; array != kNone) {
    split_values(begin + array + 1, true);
  } else if (is_one_value && Json::accept(text) && split_columns(parse_json(text))) {
    return;
  } else if (first_line == "{" || (is_one_value && Json::accept(text))) {
    split_values(begin, false);
  } else {
    std::size_t line = 0;
    for (const std::string_view each : split(text_, '\n')) {
      ++line;
      const std::string_view json = trim(each, " \t,");
      if (!json.empty() && !json.starts_with('#') && !json.starts_with("//"))
        entries_.push_back({json, line});
    }
  }
}

void Records::split_values(std::size_t from, bool is_in_array) {
  const std::string_view text = text_;
  std::size_t line = 1;
  std::size_t counted = 0;
  for (std::size_t at = from; (at = text.find_first_not_of(" \t\n,", at)) != kNone;) {
    line += static_cast<std::size_t>(std::count(text.begin() + counted, text.begin() + at, '\n'));
    counted = at;
    if (is_in_array && text[at] == ']') {
      if (text.find_first_not_of(" \t\n") + 1 == from && !trim(text.substr(at + 1)).empty())
        throw InputError("line {}: there is more after the end of the array", line);
      return;
    }
    const std::size_t end = std::max(end_of_value(text, at), at + 1);
    entries_.push_back({text.substr(at, end - at), line});
    at = end;
  }
  if (is_in_array)
    throw InputError("line {}: the array is never closed, so the file is cut or a quote is missing",
                     line);
}

// As Hugging Face and pandas write tables: a list, or a map by row number, for each column.
bool Records::split_columns(const Json& map) {
  const std::size_t rows = map.empty() ? 0 : map.front().size();
  const auto is_column = [&](const Json& column) {
    return column.size() == rows &&
           (column.is_array() || (column.is_object() && column.contains("0")));
  };
  if (rows == 0 || !std::all_of(map.begin(), map.end(), is_column)) return false;
  std::vector<Json> records(rows);
  for (const auto& column : map.items()) {
    auto record = records.begin();
    for (const Json& cell : column.value()) (*record++)[column.key()] = cell;
  }
  rewritten_.reserve(rows);
  for (const Json& record : records) entries_.push_back({rewritten_.emplace_back(record.dump())});
  return true;
}

void Records::find_headers(const HeaderTest& is_header) {
  constexpr std::size_t kMostAboveHeader = 20;
  std::string names;
  bool has_header = false;
  for (std::size_t number = 0; number < tables_.size(); ++number) {
    const std::vector<Cells>& rows = tables_[number].rows;
    const auto filled = [](const Cells& cells) {
      return cells.size() - static_cast<std::size_t>(std::ranges::count(cells, ""));
    };
    // A title such as "Questions" is a header too, but a narrower one.
    const Cells* header = nullptr;
    const Cells* widest = nullptr;
    for (const Cells& cells : std::span(rows).first(std::min(rows.size(), kMostAboveHeader))) {
      if (is_header(cells) && (header == nullptr || (filled(*header) == 1 && filled(cells) > 1)))
        header = &cells;
      if (widest == nullptr || filled(cells) > 2 * filled(*widest) - 1) widest = &cells;
    }
    if (names.empty() && widest != nullptr) names = join(*widest, ", ");
    if (header == nullptr) continue;
    const auto first = static_cast<std::size_t>(header - rows.data()) + 1;
    const std::size_t end = first + rows_above_totals(std::span(rows).subspan(first));
    for (std::size_t row = first; row < end; ++row) {
      if (rows[row] != *header)
        entries_.push_back({{}, tables_[number].lines[row], number, header, &rows[row]});
    }
    has_header = true;
  }
  if (!names.empty() && !has_header) throw NoHeader("The columns are: {}", shorten(names, 300));
}

Json Records::at(std::size_t record) const {
  const Entry& entry = entries_[record];
  if (entry.cells == nullptr) {
    Json json = parse_loose_json(entry.json);
    if (!json.is_object()) throw InputError("expected a JSON object");
    return json;
  }
  const bool is_sheet = !tables_[entry.table].name.empty();
  if (entry.cells->size() > entry.header->size() && !is_sheet)
    throw InputError(
        "it has {} cells, and the header has {}. Put quotes around a cell that holds the "
        "separator.",
        entry.cells->size(), entry.header->size());
  Json json = Json::object();
  for (std::size_t i = 0; i < std::max(entry.header->size(), entry.cells->size()); ++i) {
    std::string name = i < entry.header->size() ? (*entry.header)[i] : "";
    if (i == 0 && (name.empty() || name == "Unnamed: 0")) continue;  // The row number of pandas.
    if (name.empty() || json.contains(name))
      name += fmt::format("{}column {}", name.empty() ? "" : ", ", i + 1);
    const std::string_view cell = i < entry.cells->size() ? (*entry.cells)[i] : std::string_view();
    json[name] = cell.empty() ? Json() : Json(is_sheet ? cell : unguarded(cell));
  }
  // A lone sheet's name is usually idle, but one that says "holdout" must not be lost.
  static const Regex kHoldout(R"((?i)h[eo]ld.?out)");
  if (is_sheet && !json.contains("sheet") &&
      (entries_.front().table != entries_.back().table ||
       kHoldout.found_in(tables_[entry.table].name)))
    json["sheet"] = tables_[entry.table].name;
  return json;
}

void Records::forget_before(std::size_t record) {
  constexpr std::size_t kWorthACall = 1U << 20U;
  if (is_table() || !rewritten_.empty()) return;
  const std::size_t end = begin_in(text_, entries_[record].json);
  if (end < forgotten_ + kWorthACall) return;
  discard({&text_[forgotten_], end - forgotten_});
  forgotten_ = end;
}

std::string Records::place_of(std::size_t record) const {
  const Entry& entry = entries_[record];
  if (entry.line == 0) return fmt::format("record {}", record + 1);
  if (entry.cells == nullptr || tables_[entry.table].name.empty())
    return fmt::format("line {}", entry.line);
  return fmt::format("sheet '{}', row {}", tables_[entry.table].name, entry.line);
}

}  // namespace goldsmith::text
