#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/strings.h"
#include "schema/document.h"

namespace goldsmith {

// Another tool's name for a document, such as an address, as a path that is safe to store.
std::string as_doc_id(std::string_view name);

// For formats whose ids cannot hold white space or quotes.
std::string percent_encoded(std::string_view id);
std::string percent_decoded(std::string_view id);

// Finds the document that another tool means.
class DocumentNames {
 public:
  DocumentNames() = default;
  explicit DocumentNames(std::span<const Document> documents);

  void add(const DocumentInfo& info);
  // A document that is known only by its id, unless that is a stored one's.
  void add_unstored(const std::string& id);

  // By id or alias; by a path or address that ends in one; or by the end of one id, with or without
  // its extension. Empty if no document, or more than one, has the name.
  [[nodiscard]] std::string_view resolve(std::string_view name) const;

 private:
  StringMap<std::string> whole_;
  StringMap<std::string> partial_;
};

}  // namespace goldsmith
