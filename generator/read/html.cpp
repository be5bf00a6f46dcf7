#include <algorithm>
#include <charconv>

#include "base/strings.h"
#include "generator/read/html_chrome.h"
#include "generator/read/readers.h"
#include "text/regex.h"
#include "text/unicode.h"

namespace goldsmith::generator {
namespace {

using xml::Node;

bool is_block(std::string_view name) {
  return one_of(name,
                "p div li dt dd td th tr section article main header aside blockquote body "
                "figure figcaption details address center form hr caption ul ol dl table");
}

// 10³ must not become 103, while "1st" is fine as it is.
std::string superscript(const std::string& text) {
  return !text.empty() && (is_digit(text.back())) ? "^" + text : text;
}

std::string inline_text(Node node) {
  const std::string_view name = xml::name(node);
  if (name.empty()) return std::string(xml::characters(node));
  // The heading of an accordion is often a button.
  if (is_chrome(node) && !(name == "button" && is_digit(xml::name(node->parent).back()))) return "";
  if (name == "sup") return superscript(xml::content(node));
  if (one_of(name, "code tt kbd samp")) return inline_code(xml::content(node));
  std::string text;
  for (const Node child : xml::children(node)) text += inline_text(child);
  return name == "br" || is_block(name) ? " " + text + " " : text;
}

std::size_t span_of(Node cell, std::string_view direction) {
  constexpr std::size_t kWidestSpan = 50;
  const std::string_view value = xml::attribute(cell, direction);
  std::size_t span = 1;
  std::from_chars(value.begin(), value.end(), span);
  return std::clamp<std::size_t>(span, 1, kWidestSpan);
}

class HtmlWalker {
 public:
  explicit HtmlWalker(TextWriter& out) : out_(out) {}

  void walk(Node root) {
    visit_children(root);
    flush();
  }

 private:
  void visit_children(Node node) {
    for (const Node child : xml::children(node)) visit(child);
  }

  void visit(Node node) {
    const std::string_view name = xml::name(node);
    if (name.empty() || one_of(name, "code tt kbd samp br sup")) {
      pending_ += inline_text(node);
      return;
    }
    if (is_chrome(node)) return;
    if (is_block(name) || one_of(name, "h1 h2 h3 h4 h5 h6 summary pre")) {
      flush();
      block(node, name);
      flush();
    } else {
      visit_children(node);
    }
  }

  void block(Node node, std::string_view name) {
    if (name == "summary" || (name == "p" && depth_ == 0 && term_.empty() && is_all_bold(node))) {
      out_.bold_paragraph(inline_text(node));
    } else if (name.size() == 2 && is_digit(name[1])) {
      out_.heading(name[1] - '0', inline_text(node));
    } else if (name == "pre") {
      out_.code(xml::content(node), depth_);
    } else if (name == "ul" || name == "ol") {
      list(node, name == "ol");
    } else if (name == "dt") {
      out_.paragraph(std::exchange(term_, inline_text(node)));
    } else if (name == "table" && holds_data(node)) {
      table(node);
    } else {
      visit_children(node);
      if (name == "dl") out_.paragraph(std::exchange(term_, ""));
    }
  }

  // Text goes to the list item or the term that waits for it, or else makes a paragraph.
  void flush() {
    if (trim(pending_).empty()) return;
    if (item_number_ >= 0) {
      out_.item(depth_ - 1, std::exchange(item_number_, -1), pending_);
    } else if (!term_.empty()) {
      out_.definition(std::exchange(term_, ""), pending_);
    } else {
      out_.paragraph(pending_, depth_);
    }
    pending_.clear();
  }

  void list(Node node, bool ordered) {
    if (depth_ == 0 && !out_.after_lead_in() && is_only_links(node)) return;
    const std::string_view start = xml::attribute(node, "start");
    int number = 1;
    std::from_chars(start.begin(), start.end(), number);
    number = std::clamp(number, 1, 1'000'000) - 1;
    ++depth_;
    for (const Node child : xml::children(node)) {
      if (xml::name(child) == "li") item_number_ = ordered ? ++number : 0;
      visit(child);
    }
    item_number_ = -1;
    --depth_;
  }

  static bool is_all_bold(Node node) {
    const Node bold = xml::find(node, [](Node n) { return one_of(xml::name(n), "b strong"); });
    return bold != nullptr && trim(xml::content(bold)) == trim(xml::content(node));
  }

  // Old sites and e-mails lay whole pages out in tables.
  static bool holds_data(Node table) {
    return xml::find(table, [&](Node node) {
             return node != table && one_of(xml::name(node), "table h1 h2 h3 pre");
           }) == nullptr;
  }

  // A cell that spans rows or columns is repeated in each, so that every row reads alone.
  void table(Node node) {
    if (is_only_links(node) && !out_.after_lead_in()) return;
    if (const Node caption = xml::child(node, "caption")) out_.paragraph(inline_text(caption));
    std::vector<Node> lines;
    xml::find(node, [&](Node next) {
      if (xml::name(next) == "tr") lines.push_back(next);
      return false;
    });
    std::vector<std::vector<std::string>> rows(lines.size());
    for (std::size_t row = 0; row < lines.size(); ++row) {
      std::size_t column = 0;
      for (const Node cell : xml::children(lines[row])) {
        if (!one_of(xml::name(cell), "td th")) continue;
        while (column < rows[row].size() && !rows[row][column].empty()) ++column;
        const std::size_t width = span_of(cell, "colspan");
        const std::string text = inline_text(cell);
        for (auto r = row; r < std::min(rows.size(), row + span_of(cell, "rowspan")); ++r) {
          rows[r].resize(std::max(rows[r].size(), column + width));
          std::fill_n(&rows[r][column], width, text);
        }
        column += width;
      }
    }
    if (std::ranges::all_of(rows, [](const auto& cells) { return cells.size() < 2; })) {
      for (const auto& cells : rows) out_.paragraph(join(cells, " "));
      return;
    }
    out_.table(rows, xml::child(lines[0], "td") == nullptr || xml::child(node, "thead") != nullptr);
  }

  TextWriter& out_;
  std::string pending_;
  std::string term_;
  int item_number_ = -1;  // 0 for a bullet; negative when no item waits for its text.
  int depth_ = 0;
};

Node first_named(Node root, std::string_view name) {
  return xml::find(root, [&](Node node) { return xml::name(node) == name; });
}

}  // namespace

void write_html_fragment(std::string_view source, TextWriter& out) {
  const xml::Document document = xml::parse_html(source);
  if (document) HtmlWalker(out).walk(xmlDocGetRootElement(document.get()));
}

void read_html(const SourceFile& file, TextWriter& out) {
  static const text::Regex kCharset(
      R"((?i)<(?:meta[^>]*charset|\?xml[^>]*encoding)=["']?([\w-]+))");
  const std::string bytes = read_file(file.path);
  const text::Match declared = kCharset.find(std::string_view(bytes).substr(0, 1024));
  const xml::Document document = xml::parse_html(
      text::decode_text(bytes, declared ? std::string(declared[1]) : file.encoding));
  const Node root = document ? xmlDocGetRootElement(document.get()) : nullptr;
  if (root == nullptr) return;

  const Node content = main_content(root);
  if (first_named(content, "h1") == nullptr) {
    const Node heading = first_named(root, "h1");
    out.title(heading != nullptr ? inline_text(heading) : xml::content(first_named(root, "title")));
  }
  HtmlWalker(out).walk(content);
}

}  // namespace goldsmith::generator
