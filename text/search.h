#pragma once

#include <tsl/robin_map.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "text/terms.h"

namespace goldsmith::text {

struct TermCount {
  Term term;
  std::uint32_t count;
};
using Bag = std::vector<TermCount>;  // Sorted by term.

Bag to_bag(Terms terms);

// An inverted index over numbered texts.
class SearchIndex {
 public:
  SearchIndex() = default;
  explicit SearchIndex(const std::vector<Bag>& bags);

  [[nodiscard]] bool has(std::size_t text, Term term) const;

  // The texts that hold the term, in order.
  [[nodiscard]] std::span<const std::uint32_t> with(Term term) const;
  // The texts that hold at least `least` of the terms, in order.
  [[nodiscard]] std::vector<std::uint32_t> with_most(const Terms& terms, std::size_t least) const;
  [[nodiscard]] std::vector<std::uint32_t> with_all(const Terms& terms) const {
    return with_most(terms, terms.size());
  }

  [[nodiscard]] double idf(Term term) const;

  // The best BM25 matches, best first.
  [[nodiscard]] std::vector<std::uint32_t> top(const Terms& query, std::size_t most) const;
  // The place of `text`, from 1, among the BM25 results for `query`.
  [[nodiscard]] int rank(const Terms& query, std::size_t text) const;

 private:
  struct Postings {
    std::uint32_t first = 0;  // In `texts_` and `counts_`.
    std::uint32_t size = 0;
  };

  [[nodiscard]] std::vector<float> scores_for(const Terms& query) const;

  std::vector<float> length_norms_;  // One for each text.
  tsl::robin_map<Term, Postings> postings_;
  std::vector<std::uint32_t> texts_;
  std::vector<std::uint8_t> counts_;
};

}  // namespace goldsmith::text
