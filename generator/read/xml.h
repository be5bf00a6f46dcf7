#pragma once

#include <libxml/tree.h>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/owned.h"

// libxml2's trees, for the HTML and DOCX readers. Nothing is ever fetched for an entity or a DTD.
namespace goldsmith::generator::xml {

using Document = Owned<xmlDoc, xmlFreeDoc>;
using Node = const xmlNode*;

// Both return null for what they cannot parse.
Document parse_html(std::string_view utf8);
Document parse_xml(std::string_view bytes);

// Without the namespace prefix. Empty for anything but an element.
std::string_view name(Node node);
// Empty if the node is null or lacks it.
std::string_view attribute(Node node, std::string_view name);
// A text node's own characters.
std::string_view characters(Node node);

std::vector<Node> children(Node node);
// Null if `node` is null or has no such child.
Node child(Node node, std::string_view name);
// The first of `node` and its descendants to pass the test; null if none does.
Node find(Node node, const std::function<bool(Node)>& test);
// All the characters below the node.
std::string content(Node node);

}  // namespace goldsmith::generator::xml
