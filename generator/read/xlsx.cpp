#include "generator/read/xlsx.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "base/strings.h"
#include "generator/read/office.h"
#include "text/regex.h"

namespace goldsmith::generator {
namespace {

using xml::Node;

template <typename T>
T number_in(std::string_view text) {
  T number{};
  std::from_chars(text.begin(), text.end(), number);
  return number;
}

std::vector<Node> children_named(Node node, std::string_view name) {
  std::vector<Node> children = xml::children(node);
  std::erase_if(children, [&](Node child) { return xml::name(child) != name; });
  return children;
}

// Without phonetic guides, and with the _x000D_ escapes of control characters undone.
std::string rich_text(Node node) {
  static const text::Regex kEscape("_x00([0-7][0-9A-Fa-f])_");
  std::string text;
  for (const Node child : xml::children(node)) {
    if (one_of(xml::name(child), "t r")) text += xml::content(child);
  }
  return kEscape.replace(text, [](const text::Match& match) {
    char code = 0;
    std::from_chars(match[1].begin(), match[1].end(), code, 16);
    return code == '\r' ? std::string() : std::string(1, code);
  });
}

// With the zeros, separators and units that a format such as "$"#,##0.00 shows.
std::string in_digits(double number, const std::string& code) {
  static const text::Regex kNoise(R"(\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|["\\])");
  static const text::Regex kDigits(R"(^([^#0]*)(#,##)?#*(0+)(?:\.(0+))?([^#0]*)$)");
  const std::string plain = kNoise.replace(code, R"(\1)");
  const text::Match parts = kDigits.find(plain);
  if (!parts) return fmt::format("{:.15g}", number);
  std::string digits =
      fmt::format("{:0{}.{}f}", std::abs(number),
                  parts[3].size() + (parts[4].empty() ? 0 : parts[4].size() + 1), parts[4].size());
  for (std::size_t at = std::min(digits.find('.'), digits.size()); !parts[2].empty() && at > 3;)
    digits.insert(at -= 3, ",");
  return fmt::format("{}{}{}{}", number < 0 ? "-" : "", parts[1], digits, parts[5]);
}

// A cell that is merged downwards shows its value on each of its rows.
void fill_merged(Node merges, text::Table& table) {
  static const text::Regex kDownwards(R"(^([A-Z])(\d+):[A-Z](\d+)$)");
  for (const Node merge : xml::children(merges)) {
    const text::Match range = kDownwards.find(xml::attribute(merge, "ref"));
    if (!range) continue;
    const auto column = static_cast<std::size_t>(range[1][0] - 'A');
    const auto first = static_cast<std::size_t>(
        std::ranges::lower_bound(table.lines, number_in<std::size_t>(range[2])) -
        table.lines.begin());
    for (std::size_t row = first + 1;
         row < table.rows.size() && table.lines[row] <= number_in<std::size_t>(range[3]) &&
         column < table.rows[first].size();
         ++row) {
      table.rows[row].resize(std::max(table.rows[row].size(), column + 1));
      table.rows[row][column] = table.rows[first][column];
    }
  }
}

class Workbook {
 public:
  explicit Workbook(const fs::path& path)
      : file_(path, "xlsx"), book_(file_.part("xl/workbook.xml")) {
    if (book_ == nullptr) file_.fail("no readable xl/workbook.xml");
    for (const Node item : children_named(file_.part("xl/sharedStrings.xml"), "si"))
      strings_.push_back(rich_text(item));
    // The built-in formats that matter here, from ECMA-376.
    std::map<int, std::string> codes{{2, "0.00"}, {3, "#,##0"}, {4, "#,##0.00"}, {46, "[h]"},
                                     {9, "%"},    {10, "%"},    {14, "d"},       {15, "d"},
                                     {16, "d"},   {17, "d"},    {18, "h"},       {19, "h"},
                                     {20, "h"},   {21, "h"},    {22, "dh"},      {45, "h"}};

    const Node styles = file_.part("xl/styles.xml");
    for (const Node format : children_named(xml::child(styles, "numFmts"), "numFmt"))
      codes[number_in<int>(xml::attribute(format, "numFmtId"))] =
          split(xml::attribute(format, "formatCode"), ';')[0];
    for (const Node style : children_named(xml::child(styles, "cellXfs"), "xf"))
      formats_.push_back(codes[number_in<int>(xml::attribute(style, "numFmtId"))]);
  }

  std::vector<text::Table> sheets() {
    std::map<std::string_view, std::string> targets;
    for (const Node link : xml::children(file_.part("xl/_rels/workbook.xml.rels")))
      targets[xml::attribute(link, "Id")] = xml::attribute(link, "Target");
    std::vector<text::Table> tables;
    for (const Node sheet : children_named(xml::child(book_, "sheets"), "sheet")) {
      if (contains(ascii_lower(xml::attribute(sheet, "state")), "hidden")) continue;
      const std::string& target = targets[xml::attribute(sheet, "id")];
      const Node root = file_.part(target.starts_with('/') ? target.substr(1) : "xl/" + target);
      if (root == nullptr) file_.fail("cannot read " + target);
      tables.push_back(table_of(xml::child(root, "sheetData")));
      fill_merged(xml::child(root, "mergeCells"), tables.back());
      tables.back().name = xml::attribute(sheet, "name");
    }
    return tables;
  }

 private:
  [[nodiscard]] text::Table table_of(Node data) const {
    constexpr std::size_t kMostColumns = 1024;
    text::Table table;
    std::size_t line = 0;
    for (const Node row : children_named(data, "row")) {
      line = std::max(line + 1, number_in<std::size_t>(xml::attribute(row, "r")));
      text::Cells cells;
      std::size_t column = 0;
      for (const Node cell : children_named(row, "c")) {
        std::size_t named = 0;
        for (const char letter : xml::attribute(cell, "r"))
          named =
              is_upper(letter) ? (26 * named) + static_cast<std::size_t>(letter - 'A' + 1) : named;
        column = std::max(column + 1, named);
        const std::string value(trim(value_of(cell)));
        if (value.empty()) continue;
        if (column > kMostColumns) file_.fail(fmt::format("it has over {} columns", kMostColumns));
        cells.resize(column);
        cells.back() = value;
      }
      if (cells.empty()) continue;
      table.rows.push_back(std::move(cells));
      table.lines.push_back(line);
    }
    return table;
  }

  [[nodiscard]] std::string value_of(Node cell) const {
    const std::string_view type = xml::attribute(cell, "t");
    if (type == "inlineStr") return rich_text(xml::child(cell, "is"));
    std::string value = xml::content(xml::child(cell, "v"));
    // A formula that nothing has worked out is text that began with "=".
    if (const Node formula = xml::child(cell, "f");
        formula != nullptr && value.empty() && type != "str")
      return "=" + xml::content(formula);
    if (type == "e") return "";  // Such as #N/A.
    if (value.empty() || one_of(type, "str d")) return value;
    if (type == "b") return value == "1" ? "true" : "false";
    if (type == "s") {
      if (number_in<std::size_t>(value) >= strings_.size()) file_.fail("a cell's text is missing");
      return strings_[number_in<std::size_t>(value)];
    }
    const auto style = number_in<std::size_t>(xml::attribute(cell, "s"));
    return shown(number_in<double>(value), style < formats_.size() ? formats_[style] : "");
  }

  [[nodiscard]] std::string shown(double number, const std::string& code) const {
    static const text::Regex kLiteral(R"("[^"]*"|\[[^\]]*\]|[\\_*].|general)");
    const std::string format = kLiteral.replace(ascii_lower(code), "");
    constexpr double kLastDay = 2'958'465;
    if (contains(format, "%")) return fmt::format("{:.15g}%", 100 * number);
    const bool has_date = format.find_first_of("dy") != std::string::npos;
    const bool has_time = format.find_first_of("hs") != std::string::npos;
    if ((!has_date && !has_time) || !(number >= 0 && number <= kLastDay))
      return in_digits(number, code);
    if (const long long minutes = std::llround(number * 1440); contains(ascii_lower(code), "[h"))
      return fmt::format("{}:{:02}", minutes / 60, minutes % 60);
    const bool is_from_1904 =
        one_of(xml::attribute(xml::child(book_, "workbookPr"), "date1904"), "1 true");
    const std::tm time =
        fmt::gmtime(std::llround((number - (is_from_1904 ? 24'107 : 25'569)) * 86'400));
    const std::string clock =
        time.tm_sec == 0 ? fmt::format("{:%H:%M}", time) : fmt::format("{:%H:%M:%S}", time);
    return !has_date ? clock : fmt::format("{:%F}{}", time, has_time ? " " + clock : "");
  }

  OfficeFile file_;
  Node book_;
  std::vector<std::string> strings_;
  std::vector<std::string> formats_;  // By style.
};

}  // namespace

std::vector<text::Table> read_sheets(const fs::path& path) { return Workbook(path).sheets(); }

}  // namespace goldsmith::generator
