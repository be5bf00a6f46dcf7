#pragma once

#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "schema/document_names.h"
#include "schema/row.h"
#include "text/quote_finder.h"
#include "text/quotes.h"

namespace goldsmith::dataset {

// Finds documents and quotes in a corpus, which must outlive it. Safe to share between threads.
class Locator {
 public:
  // `documents` are sorted by id.
  explicit Locator(std::span<const Document> documents);

  [[nodiscard]] const DocumentNames& names() const { return names_; }
  // Null if there is none with this id.
  [[nodiscard]] const Document* document(std::string_view id) const;
  // The text at the place's span, as a view into its document.
  [[nodiscard]] std::optional<std::string_view> text_at(const Evidence& place) const;
  // Whether each of the row's spans into these documents has its quote.
  [[nodiscard]] bool bears_out(const Row& row) const;
  // `part` is a view into the document.
  [[nodiscard]] Evidence place_of(const Document& document, std::string_view part) const;

  // Where a quote stands, whatever its white space, punctuation or markup: in `document`, or
  // anywhere if that is null. Each place has the stored text as its quote.
  [[nodiscard]] std::vector<Evidence> find(std::string_view quote, const Document* document,
                                           std::size_t most) const;

  // Gives evidence from outside the id of its document and the span of its quote, as far as the
  // corpus has them. False if it has a quote that is not found; it is then left without a span.
  bool anchor(Evidence& place) const;
  // The same for a row's evidence. If it names no stored document, any other that has its quote may
  // be the one that is meant, and is added to `also_answered_by`.
  bool anchor(Evidence& place, std::vector<Evidence>& also_answered_by) const;

 private:
  std::span<const Document> documents_;
  DocumentNames names_;
  std::vector<text::SpanFinder> spans_;
  mutable std::once_flag is_prepared_;
  mutable std::optional<text::QuoteFinder> quotes_;
};

}  // namespace goldsmith::dataset
