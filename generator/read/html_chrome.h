#pragma once

#include "generator/read/xml.h"

// Tells a page's content from the site around it.
namespace goldsmith::generator {

// The element that holds the page's own content.
xml::Node main_content(xml::Node root);

// Navigation, footers, edit links, scripts and whatever else a reader would skip.
bool is_chrome(xml::Node node);

// Whether all of the node's words are links.
bool is_only_links(xml::Node node);

}  // namespace goldsmith::generator
