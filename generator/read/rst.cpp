#include <algorithm>
#include <span>

#include "base/error.h"
#include "base/strings.h"
#include "generator/read/list_marker.h"
#include "generator/read/readers.h"
#include "generator/read/rst_inline.h"
#include "text/regex.h"
#include "text/table.h"
#include "text/unicode.h"

namespace goldsmith::generator {
namespace {

using Lines = std::vector<std::string_view>;
using Rest = std::span<const std::string_view>;
constexpr int kDeepestNesting = 100;

std::size_t indent_of(std::string_view line) { return line.find_first_not_of(' '); }

// Takes the indented and blank lines off the front of `rest`, and removes their common indent.
Lines take_indented(Rest& rest) {
  const auto end = std::ranges::find_if(rest, [](auto line) { return indent_of(line) == 0; });
  Lines block(rest.begin(), end);
  rest = rest.subspan(block.size());
  std::size_t common = std::string_view::npos;
  for (const std::string_view line : block) common = std::min(common, indent_of(line));
  for (std::string_view& line : block) line.remove_prefix(std::min(common, line.size()));
  return block;
}

std::string take_paragraph(Rest& rest) {
  std::string text;
  for (; !rest.empty() && !rest[0].empty(); rest = rest.subspan(1)) {
    text::append_wrapped(text, trim(rest[0]));
  }
  return text;
}

Rest without_options(Rest body) {
  static const text::Regex kOption(R"(^:[\w -]+:(?: |$))");
  while (!body.empty() && kOption.found_in(body[0])) body = body.subspan(1);
  return body;
}

class RstWalker {
 public:
  explicit RstWalker(TextWriter& out) : out_(out) {}

  void blocks(Rest rest, int depth) {
    if (++nesting_ > kDeepestNesting) throw InputError("it nests deeper than {}", kDeepestNesting);
    int number = 0;
    while (!rest.empty()) {
      const std::string_view line = rest[0];
      const std::string_view next = rest.size() > 1 ? rest[1] : "";
      if (line.empty() || is_rule(line)) {
        overlined_ = !line.empty() && !next.empty();
        rest = rest.subspan(1);
      } else if (is_rule(next) && next.size() + 1 >= text::display_width(trim(line))) {
        heading(line, next[0]);
        rest = rest.subspan(2);
      } else if (indent_of(line) > 0) {
        blocks(take_indented(rest), depth);
      } else if (line.starts_with(".. ") || line == ".." || line.starts_with("__ ")) {
        rest = rest.subspan(1);
        directive(line, take_indented(rest), depth);
      } else if (const RstTable table = rst_table(rest); table.lines > 0) {
        out_.table(table.rows, table.has_header);
        rest = rest.subspan(table.lines);
      } else if (const auto marker = list_marker(line)) {
        number = line[0] == '#' ? number + 1 : marker->number;
        item(rest, *marker, number, depth);
      } else {
        number = 0;
        prose(rest, depth);
      }
    }
    --nesting_;
  }

 private:
  // A heading's level is the order in which its style first appeared.
  void heading(std::string_view line, char underline) {
    const std::pair style{underline, overlined_};
    if (std::ranges::find(styles_, style) == styles_.end()) styles_.push_back(style);
    const auto level = std::ranges::find(styles_, style) - styles_.begin() + 1;
    out_.heading(static_cast<int>(level), rst_inline_text(line));
  }

  // Takes a paragraph. If it ends in "::", the literal block after it goes to `literal`.
  static std::string take_prose(Rest& rest, Lines& literal) {
    std::string text = take_paragraph(rest);
    if (text.ends_with("::")) {
      literal = take_indented(rest);
      text.resize(text.size() - (text == "::" || text.ends_with(" ::") ? 2 : 1));
    }
    return rst_inline_text(text);
  }

  void code(Rest lines, int depth) { out_.code(join({lines.begin(), lines.end()}, "\n"), depth); }

  // Hands the first paragraph of `body` to `write`, and writes the rest one level deeper.
  template <typename Write>
  void nested(Rest body, int depth, Write write) {
    Lines literal;
    while (!body.empty() && body[0].empty()) body = body.subspan(1);
    write(!body.empty() && body[0].starts_with(".. ") ? "" : take_prose(body, literal));
    code(literal, depth);
    blocks(body, depth);
  }

  void item(Rest& rest, const ListMarker& marker, int number, int depth) {
    const std::string_view first = rest[0].substr(marker.length);
    rest = rest.subspan(1);
    Lines body = take_indented(rest);
    body.insert(body.begin(), first);
    nested(body, depth + 1, [&](const std::string& text) { out_.item(depth, number, text); });
  }

  void prose(Rest& rest, int depth) {
    const std::string_view line = rest[0];
    if (line.starts_with(">>>")) {
      const Rest start = rest;
      take_paragraph(rest);
      code(start.first(start.size() - rest.size()), depth);
    } else if (without_options(rest.first(1)).empty()) {
      rest = rest.subspan(1);  // A field, such as the author.
      take_indented(rest);
    } else if (rest.size() > 1 && !rest[1].empty() && indent_of(rest[1]) > 0) {
      rest = rest.subspan(1);
      define(rst_inline_text(line), take_indented(rest), depth);
    } else {
      Lines literal;
      out_.paragraph(take_prose(rest, literal), depth);
      code(literal, depth);
    }
  }

  void define(const std::string& term, Rest body, int depth) {
    nested(body, depth, [&](const std::string& text) { out_.definition(term, text); });
  }

  void list_table(Rest body, bool has_header) {
    std::vector<std::vector<std::string>> rows;
    for (std::string_view line : body) {
      if (line.starts_with("* ") || line.starts_with("- ")) rows.emplace_back();
      if (rows.empty() || line.size() < 3) continue;
      line.remove_prefix(2);
      if (line.starts_with('-')) rows.back().emplace_back();
      if (!rows.back().empty()) text::append_wrapped(rows.back().back(), trim(line.substr(1)));
    }
    for (auto& cells : rows) {
      for (std::string& cell : cells) cell = rst_inline_text(cell);
    }
    out_.table(rows, has_header);
  }

  void csv_table(Rest body) {
    const auto header =
        std::ranges::find_if(body, [](auto line) { return line.starts_with(":header:"); });
    const Rest data = without_options(body);
    const std::string head = header == body.end() ? "" : std::string(header->substr(8));
    out_.table(text::parse_csv(head + "\n" + join({data.begin(), data.end()}, "\n")).rows,
               !head.empty());
  }

  void directive(std::string_view line, Lines body, int depth) {
    static const text::Regex kDirective(R"(^\.\. +(?:\w+:)?([\w-]+) ?::\s*(.*))");
    const text::Match match = kDirective.find(line);
    if (!match) {
      // Otherwise it is a comment or a link target.
      if (!line.starts_with(".. [") || !contains(line, "] ")) return;
      body.insert(body.begin(), line.substr(line.find("] ") + 2));
      blocks(body, depth);
      return;
    }
    const std::string_view name = match[1];
    if (one_of(name,
               "code code-block sourcecode doctest testcode testoutput parsed-literal math "
               "console productionlist")) {
      code(without_options(body), depth);
    } else if (one_of(name, "list-table flat-table")) {
      list_table(body, std::ranges::any_of(body, [](auto l) { return l == ":header-rows: 1"; }));
    } else if (name == "csv-table") {
      csv_table(body);
    } else if (one_of(name, "note warning tip important caution attention danger hint")) {
      body.insert(body.begin(), match[2]);
      blocks(without_options(body), depth);
    } else if (one_of(name,
                      "function method class attribute data exception option cmdoption "
                      "envvar describe macro member type")) {
      define(inline_code(match[2]), without_options(body), depth);
    } else if (name == "rubric") {
      out_.bold_paragraph(rst_inline_text(match[2]));
    } else if (!one_of(name,
                       "toctree contents index image figure raw include literalinclude meta "
                       "highlight testsetup testcleanup seealso graphviz autosummary")) {
      if (one_of(name, "versionadded versionchanged deprecated")) {
        out_.paragraph(std::string(name) + " " + rst_inline_text(match[2]), depth);
      }
      blocks(without_options(body), depth);
    }
  }

  TextWriter& out_;
  std::vector<std::pair<char, bool>> styles_;
  bool overlined_ = false;
  int nesting_ = 0;
};

}  // namespace

void write_rst(std::string_view source, TextWriter& out) {
  const std::string expanded = replace_all(source, "\t", "        ");
  Lines lines = split(expanded, '\n');
  for (std::string_view& line : lines) line = trim_end(line, " ");
  RstWalker(out).blocks(lines, 0);
}

}  // namespace goldsmith::generator
