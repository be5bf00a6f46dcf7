#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generator/corpus/corpus.h"
#include "schema/json.h"

namespace goldsmith::generator {

// A sentence, a table row or a code sample.
struct Line {
  PassageId passage = 0;
  std::string_view text;  // A view into the document, unless it is planted.
  std::size_t place = 0;  // Its number within the passage.
  bool is_planted = false;

  [[nodiscard]] bool is(const Line& other) const { return text.data() == other.text.data(); }
};
using Lines = std::vector<Line>;

// Passages as numbered lines. A model cites numbers, so its quotes are exact by construction.
class Sheet {
 public:
  explicit Sheet(const Corpus& corpus) : corpus_(&corpus) {}

  void add(PassageId passage);
  // Only the lines that bear most on the query, if the passage is long.
  void add_excerpt(PassageId passage, const text::Terms& query);
  // `text` must outlive the sheet.
  void add_planted(PassageId like, std::string_view text);

  [[nodiscard]] bool has(PassageId passage) const;
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  // Puts the passages in an order that does not tell which of them the question came from.
  void shuffle();
  [[nodiscard]] std::string text() const;
  // The lines with these numbers, in order. nullopt if one of them does not exist.
  [[nodiscard]] std::optional<Lines> cited(const Json& numbers) const;

 private:
  void add(Lines part);

  const Corpus* corpus_;
  std::vector<Lines> parts_;
  std::size_t bytes_ = 0;
};

// Neighbouring lines make one span. Planted ones make none.
std::vector<Evidence> evidence_of(const Lines& lines, const Corpus& corpus);

// One line of a prompt that cannot close the tags around it.
std::string as_data(std::string_view text);

}  // namespace goldsmith::generator
