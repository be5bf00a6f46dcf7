#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "text/terms.h"

// Compares a quote's place in one version of a document with places in the next.
namespace goldsmith::dataset {

// The letters and digits of a quote's section on each side of it, up to about 400 words.
struct Surroundings {
  // `quote` is a view into `text`.
  Surroundings(std::string_view text, std::string_view quote);

  // How much of the two is equal, outwards from the quote.
  [[nodiscard]] std::size_t likeness(const Surroundings& other) const;
  bool operator==(const Surroundings&) const = default;

  std::string before;
  std::string after;
};

// A document's sentences, for finding what has taken the place of a quote.
class Sentences {
 public:
  explicit Sentences(std::string_view text);

  // The run of sentences most like the quote, as a view into the text; empty if none is much like
  // it.
  [[nodiscard]] std::string_view most_like(std::string_view quote) const;

 private:
  struct Sentence {
    std::string_view text;
    text::Terms terms;
  };
  std::vector<Sentence> sentences_;
};

}  // namespace goldsmith::dataset
