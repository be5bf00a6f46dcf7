#include "generator/read/html_chrome.h"

#include <algorithm>

#include "base/strings.h"

namespace goldsmith::generator {
namespace {

// Classes and ids of common site generators and wikis: Sphinx, MkDocs, DocBook, MediaWiki,
// Confluence. Whole names only, because wrappers have names such as "has-sidebar".
constexpr std::string_view kChromeNames =
    "nav navbar navigation navheader navfooter docnav menu mainmenu sidebar sphinxsidebar related "
    "breadcrumb breadcrumbs breadcrumb-section footer page-footer site-footer printfooter "
    "site-header page-header masthead banner toc toctree-wrapper toc-macro table-of-contents "
    "quickview headerlink permalink hash-link anchor-link viewcode-link linenos skip-link sr-only "
    "cookie-banner cookie-notice pagination pager footnote-reference mw-editsection mw-jump-link "
    "mw-cite-backlink navbox catlinks hatnote reflist references noprint page-metadata "
    "pagesection likes-and-labels-container comments-section toplang bottomlang";

bool has_name(xml::Node node, std::string_view names) {
  const std::string own =
      ascii_lower(xml::attribute(node, "class")) + " " + ascii_lower(xml::attribute(node, "id"));
  return std::ranges::any_of(split(own, ' '), [&](auto name) { return one_of(name, names); });
}

bool is_heading(xml::Node node) { return one_of(xml::name(node), "h1 h2 h3 h4 h5 h6"); }

}  // namespace

xml::Node main_content(xml::Node root) {
  if (const xml::Node wiki = xml::find(root, [](xml::Node node) {
        return one_of(xml::attribute(node, "id"), "mw-content-text main-content") &&
               !trim(xml::content(node)).empty();
      })) {
    return wiki;
  }
  const xml::Node main = xml::find(root, [](xml::Node node) {
    return xml::name(node) == "main" || xml::attribute(node, "role") == "main";
  });
  return main != nullptr ? main : root;
}

bool is_chrome(xml::Node node) {
  const std::string_view name = xml::name(node);
  if (name.empty() || one_of(name, "html body") || is_heading(node)) return false;
  if (one_of(name,
             "head script style noscript template nav footer button select textarea svg "
             "iframe dialog del s") ||
      one_of(xml::attribute(node, "role"), "navigation contentinfo search complementary") ||
      xml::attribute(node, "aria-hidden") == "true" ||
      contains(replace_all(xml::attribute(node, "style"), " ", ""), "display:none") ||
      (name == "sup" && has_name(node, "reference"))) {
    return true;
  }
  // A section's id is made from its heading, and "Navigation" is a fine thing to write about.
  if (name == "section" || has_name(node, "section") || one_of(name, "code dt")) return false;
  const auto is_link = [](xml::Node n) { return xml::name(n) == "a"; };
  if (has_name(node, "menu related banner") && xml::find(node, is_link) == nullptr) return false;
  const bool suspect = name == "header" || xml::attribute(node, "role") == "banner" ||
                       (name == "aside" && !has_name(node, "note admonition footnote topic")) ||
                       has_name(node, kChromeNames);
  return suspect && xml::find(node, [](xml::Node n) { return xml::name(n) == "h1"; }) == nullptr;
}

bool is_only_links(xml::Node node) {
  if (xml::name(node) == "a" && !xml::attribute(node, "href").empty()) return true;
  return trim(xml::characters(node), " \t\n|>»«·").empty() &&
         std::ranges::all_of(xml::children(node), is_only_links);
}

}  // namespace goldsmith::generator
