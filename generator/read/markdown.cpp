#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#include <array>

#include "base/error.h"
#include "base/owned.h"
#include "base/strings.h"
#include "generator/read/readers.h"
#include "generator/read/template_tags.h"
#include "text/regex.h"
#include "text/unicode.h"

namespace goldsmith::generator {
namespace {

constexpr int kDeepestNesting = 100;

// Writes the title of YAML or TOML front matter, and returns what follows it.
std::string_view after_front_matter(std::string_view source, TextWriter& out) {
  static const text::Regex kBlock(
      R"(^\s*(?:---|\+\+\+) *\n((?:#.*\n)*[\w-]+ *[:=](?s:.*?)\n)?(?:---|\+\+\+|\.\.\.) *(?:\n|$))");
  static const text::Regex kTitle(R"((?mi)^title *[:=] *(?:[>|]-?\n +)?(.+)$)");
  const text::Match block = kBlock.find(source);
  if (!block) return source;
  if (const text::Match title = kTitle.find(block[1])) out.title(trim(title[1], " \t\"'"));
  return source.substr(block[0].size());
}

Owned<cmark_node, cmark_node_free> parse(std::string_view source) {
  static const auto kExtensions = [] {
    cmark_gfm_core_extensions_ensure_registered();
    // Inline extensions stay off: cmark-gfm keeps their state in globals that threads would share.
    return std::array{cmark_find_syntax_extension("table")};
  }();
  const Owned<cmark_parser, cmark_parser_free> parser(cmark_parser_new(CMARK_OPT_FOOTNOTES));
  for (auto* extension : kExtensions) cmark_parser_attach_syntax_extension(parser.get(), extension);
  cmark_parser_feed(parser.get(), source.data(), source.size());
  return Owned<cmark_node, cmark_node_free>(cmark_parser_finish(parser.get()));
}

std::vector<cmark_node*> children(cmark_node* node) {
  std::vector<cmark_node*> found;
  for (auto* child = cmark_node_first_child(node); child != nullptr;
       child = cmark_node_next(child)) {
    found.push_back(child);
  }
  return found;
}

class MarkdownWalker {
 public:
  MarkdownWalker(std::string_view source, const TemplateTags& tags, TextWriter& out)
      : tags_(tags), out_(out) {
    static const text::Regex kClosing(R"(</([\w-]+))");
    for (const text::Match& tag : kClosing.find_all(source)) closed_.emplace(tag[1], true);
  }

  void block(cmark_node* node, int depth, int nesting) {
    if (nesting > kDeepestNesting) throw InputError("it nests deeper than {}", kDeepestNesting);
    switch (cmark_node_get_type(node)) {
      case CMARK_NODE_HEADING:
        out_.heading(cmark_node_get_heading_level(node), replace_all(text_of(node), "\n", " "));
        break;
      case CMARK_NODE_PARAGRAPH:
        paragraph(node, depth);
        break;
      case CMARK_NODE_CODE_BLOCK:
        out_.code(tags_.in_code(cmark_node_get_literal(node)), depth);
        break;
      case CMARK_NODE_HTML_BLOCK:
        write_html_fragment(tags_.in_prose(cmark_node_get_literal(node)), out_);
        break;
      case CMARK_NODE_LIST:
        list(node, depth, nesting);
        break;
      default:
        if (std::string_view(cmark_node_get_type_string(node)) == "table") {
          table(node);
        } else {
          for (cmark_node* child : children(node)) block(child, depth, nesting + 1);
        }
    }
  }

 private:
  // Line breaks are kept as "\n".
  std::string text_of(cmark_node* parent) const {
    std::string text;
    const Owned<cmark_iter, cmark_iter_free> walk(cmark_iter_new(parent));
    for (cmark_event_type event{}; (event = cmark_iter_next(walk.get())) != CMARK_EVENT_DONE;) {
      cmark_node* node = cmark_iter_get_node(walk.get());
      const cmark_node_type type = cmark_node_get_type(node);
      if (type == CMARK_NODE_TEXT) {
        text += tags_.in_prose(cmark_node_get_literal(node));
      } else if (type == CMARK_NODE_CODE) {
        text += inline_code(tags_.in_code(cmark_node_get_literal(node)));
      } else if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK) {
        text += '\n';
      } else if (type == CMARK_NODE_HTML_INLINE) {
        text += inline_html(cmark_node_get_literal(node));
      } else if (type == CMARK_NODE_IMAGE && event == CMARK_EVENT_ENTER) {
        cmark_iter_reset(walk.get(), node, CMARK_EVENT_EXIT);
      }
    }
    return text;
  }

  [[nodiscard]] std::string_view inline_html(std::string_view tag) const {
    static const text::Regex kBare(R"(^<([\w-]+)>$)");
    if (tag == "<sup>") return "^";  // 10³ must not become 103.
    if (tag == "<code>" || tag == "</code>") return "`";
    if (tag.starts_with("<br") || tag.starts_with("<li") || tag.starts_with("<p>")) return " ";
    // "<your-token>" and "List<String>" are never closed, and are meant to be read.
    if (const text::Match bare = kBare.find(tag);
        bare && !closed_.contains(bare[1]) && !one_of(bare[1], "hr wbr"))
      return tag;
    const bool is_component = is_upper(tag[1]) && tag.ends_with("/>");
    return is_component ? kGap : "";
  }

  // Joins wrapped lines, without MDX statements and admonition fences.
  static std::string unwrapped(std::string_view text) {
    static const text::Regex kNotProse(
        R"(^(?:import .*["'];?$|export (?:const|default|function) |:::|\[![A-Z]+\]$|\[TOC\]$))"
        R"(|^(?:!!!|\?\?\?\+?) \w+)");
    std::string joined;
    for (const std::string_view line : split(text, '\n')) {
      if (!kNotProse.found_in(line)) text::append_wrapped(joined, line);
    }
    return joined;
  }

  void paragraph(cmark_node* node, int depth) {
    const std::string text = text_of(node);
    cmark_node* first = cmark_node_first_child(node);
    if (const std::size_t colon = text.find("\n: "); colon != std::string::npos) {
      out_.definition(unwrapped(text.substr(0, colon)), unwrapped(text.substr(colon + 3)));
    } else if (depth == 0 && first == cmark_node_last_child(node) &&
               cmark_node_get_type(first) == CMARK_NODE_STRONG) {
      out_.bold_paragraph(unwrapped(text));
    } else {
      out_.paragraph(unwrapped(text), depth);
    }
  }

  void list(cmark_node* node, int depth, int nesting) {
    const bool ordered = cmark_node_get_list_type(node) == CMARK_ORDERED_LIST;
    int number = std::max(1, cmark_node_get_list_start(node));
    for (cmark_node* item : children(node)) {
      for (cmark_node* child : children(item)) {
        if (child == cmark_node_first_child(item) &&
            cmark_node_get_type(child) == CMARK_NODE_PARAGRAPH) {
          out_.item(depth, ordered ? number : 0, unwrapped(text_of(child)));
        } else {
          block(child, depth + 1, nesting + 1);
        }
      }
      ++number;
    }
  }

  void table(cmark_node* node) {
    std::vector<std::vector<std::string>> rows;
    for (cmark_node* row : children(node)) {
      auto& cells = rows.emplace_back();
      for (cmark_node* cell : children(row)) cells.push_back(text_of(cell));
    }
    out_.table(rows, true);
  }

  const TemplateTags& tags_;
  TextWriter& out_;
  StringMap<bool> closed_;  // The names of the document's closing tags.
};

}  // namespace

void write_markdown(std::string_view source, TextWriter& out) {
  TemplateTags tags;
  const auto document = parse(tags.mask(after_front_matter(source, out)));
  MarkdownWalker(source, tags, out).block(document.get(), 0, 0);
}

}  // namespace goldsmith::generator
