#include <algorithm>
#include <map>

#include "base/strings.h"
#include "generator/read/office.h"
#include "generator/read/readers.h"

namespace goldsmith::generator {
namespace {

using xml::Node;

std::string_view value_of(Node parent, std::string_view name) {
  return xml::attribute(xml::child(parent, name), "val");
}

int digit_of(std::string_view text) {
  return !text.empty() && is_digit(text[0]) ? text[0] - '0' : 0;
}

// With tracked changes accepted.
std::string text_of(Node node) {
  const std::string_view name = xml::name(node);
  if (name == "t") return xml::content(node);
  if (name == "noBreakHyphen") return "-";
  if (one_of(name, "del moveFrom Fallback pPr")) return "";
  std::string text;
  for (const Node child : xml::children(node)) text += text_of(child);
  const bool is_raised =
      name == "r" && value_of(xml::child(node, "rPr"), "vertAlign") == "superscript";
  if (is_raised && !text.empty() && is_digit(text.back())) return "^" + text;
  return one_of(name, "tab br cr p") ? text + " " : text;
}

bool is_all_bold(Node node) {
  return xml::find(node, [](Node run) {
           if (xml::name(run) != "r" || trim(text_of(run)).empty()) return false;
           const Node bold = xml::child(xml::child(run, "rPr"), "b");
           return bold == nullptr || one_of(xml::attribute(bold, "val"), "0 false");
         }) == nullptr;
}

class DocxWalker {
 public:
  DocxWalker(Node styles, Node numbering, TextWriter& out) : out_(out) {
    for (const Node style : xml::children(styles))
      styles_[xml::attribute(style, "styleId")] = style;
    std::map<std::string_view, Node> definitions;
    for (const Node list : xml::children(numbering)) {
      if (xml::name(list) == "abstractNum") {
        definitions[xml::attribute(list, "abstractNumId")] = list;
      } else if (xml::name(list) == "num") {
        lists_[xml::attribute(list, "numId")] = definitions[value_of(list, "abstractNumId")];
      }
    }
  }

  void walk(Node parent) {
    for (const Node node : xml::children(parent)) {
      const std::string_view name = xml::name(node);
      if (name == "p") paragraph(node);
      if (name == "tbl") table(node);
      if (one_of(name, "sdt sdtContent ins customXml")) walk(node);
    }
  }

 private:
  void paragraph(Node node) {
    const Node properties = xml::child(node, "pPr");
    const Node style = styles_[value_of(properties, "pStyle")];
    // Built-in styles keep their English names in every language.
    const std::string style_name = ascii_lower(value_of(style, "name"));
    Node numbering = xml::child(properties, "numPr");
    if (numbering == nullptr) numbering = xml::child(xml::child(style, "pPr"), "numPr");

    if (style_name.starts_with("toc ")) return;
    if (style_name == "title") {
      out_.title(text_of(node));
    } else if (style_name.starts_with("heading ")) {
      out_.heading(digit_of(style_name.substr(8)) + 1, text_of(node));
    } else if (numbering != nullptr && value_of(numbering, "numId") != "0") {
      item(node, value_of(numbering, "numId"), digit_of(value_of(numbering, "ilvl")));
    } else if (is_all_bold(node)) {
      out_.bold_paragraph(text_of(node));
    } else {
      out_.paragraph(text_of(node));
    }
  }

  void item(Node node, std::string_view list, int depth) {
    const Node level = xml::find(lists_[list], [&](Node next) {
      return xml::name(next) == "lvl" && digit_of(xml::attribute(next, "ilvl")) == depth;
    });
    std::vector<int>& counters = counters_[list];
    counters.resize(static_cast<std::size_t>(depth) + 1);
    const bool ordered = level != nullptr && !one_of(value_of(level, "numFmt"), "bullet none");
    out_.item(depth, ordered ? ++counters.back() : 0, text_of(node));
  }

  void table(Node node) {
    std::vector<std::vector<std::string>> rows;
    for (const Node row : xml::children(node)) {
      if (xml::name(row) != "tr") continue;
      std::vector<std::string> cells;
      for (const Node cell : xml::children(row)) {
        if (xml::name(cell) != "tc") continue;
        const Node properties = xml::child(cell, "tcPr");
        const bool merged_up = xml::child(properties, "vMerge") != nullptr &&
                               value_of(properties, "vMerge") != "restart" && !rows.empty() &&
                               cells.size() < rows.back().size();
        const int width = std::max(1, digit_of(value_of(properties, "gridSpan")));
        const std::string text = merged_up ? rows.back()[cells.size()] : text_of(cell);
        cells.insert(cells.end(), static_cast<std::size_t>(width), text);
      }
      rows.push_back(std::move(cells));
    }
    const Node first = xml::child(node, "tr");
    if (std::ranges::all_of(rows, [](const auto& cells) { return cells.size() < 2; })) {
      for (const Node row : xml::children(node)) walk(xml::child(row, "tc"));  // A text box.
    } else {
      // Two plain columns may as well be keys and values.
      out_.table(rows, rows[0].size() > 2 || is_all_bold(first) ||
                           xml::child(xml::child(first, "trPr"), "tblHeader") != nullptr);
    }
  }

  TextWriter& out_;
  std::map<std::string_view, Node> styles_;
  std::map<std::string_view, Node> lists_;
  std::map<std::string_view, std::vector<int>> counters_;
};

}  // namespace

void read_docx(const SourceFile& file, TextWriter& out) {
  OfficeFile office(file.path, "docx");
  const Node document = office.part("word/document.xml");
  if (document == nullptr) office.fail("no readable word/document.xml");
  DocxWalker(office.part("word/styles.xml"), office.part("word/numbering.xml"), out)
      .walk(xml::child(document, "body"));
}

}  // namespace goldsmith::generator
