#include "generator/read/xml.h"

#include <libxml/HTMLparser.h>
#include <libxml/parser.h>

#include "base/error.h"

namespace goldsmith::generator::xml {
namespace {

std::string_view view(const xmlChar* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

void start() { [[maybe_unused]] static const bool kStarted = (xmlInitParser(), true); }

}  // namespace

Document parse_html(std::string_view utf8) {
  start();
  const Owned<htmlParserCtxt, htmlFreeParserCtxt> parser(htmlNewParserCtxt());
  Document document(
      htmlCtxtReadMemory(parser.get(), utf8.data(), static_cast<int>(utf8.size()), nullptr, "UTF-8",
                         HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                             HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC | HTML_PARSE_COMPACT));
  // Past its depth or text limit libxml2 stops, and would hand back the part before as the whole.
  if (parser->disableSAX != 0) throw InputError("its HTML nests too deeply, or is too large");
  return document;
}

Document parse_xml(std::string_view bytes) {
  start();
  return Document(
      xmlReadMemory(bytes.data(), static_cast<int>(bytes.size()), nullptr, nullptr,
                    XML_PARSE_NOERROR | XML_PARSE_NOWARNING | XML_PARSE_NONET | XML_PARSE_COMPACT));
}

std::string_view name(Node node) { return node->type == XML_ELEMENT_NODE ? view(node->name) : ""; }

std::string_view attribute(Node node, std::string_view name) {
  if (node == nullptr || node->type != XML_ELEMENT_NODE) return "";
  for (const xmlAttr* found = node->properties; found != nullptr; found = found->next) {
    if (view(found->name) == name && found->children != nullptr) return characters(found->children);
  }
  return "";
}

std::string_view characters(Node node) {
  return node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE ? view(node->content)
                                                                             : "";
}

std::vector<Node> children(Node node) {
  std::vector<Node> found;
  if (node == nullptr || node->type != XML_ELEMENT_NODE) return found;
  for (Node next = node->children; next != nullptr; next = next->next) found.push_back(next);
  return found;
}

Node child(Node node, std::string_view name) {
  for (const Node next : children(node)) {
    if (xml::name(next) == name) return next;
  }
  return nullptr;
}

Node find(Node node, const std::function<bool(Node)>& test) {
  if (node == nullptr || test(node)) return node;
  if (node->type != XML_ELEMENT_NODE) return nullptr;
  for (Node next = node->children; next != nullptr; next = next->next) {
    if (const Node found = find(next, test)) return found;
  }
  return nullptr;
}

std::string content(Node node) {
  std::string text;
  find(node, [&](Node next) {
    text += name(next) == "br" ? "\n" : characters(next);
    return false;
  });
  return text;
}

}  // namespace goldsmith::generator::xml
