#pragma once

#include <string>
#include <vector>

#include "dataset/corpus/locator.h"
#include "dataset/slice.h"
#include "generator/corpus/corpus.h"

namespace goldsmith::dataset {

// Picks passages of the corpus to go with a slice's rows, and never one with holdout evidence in
// it.
class Passages {
 public:
  explicit Passages(const Slice& slice);

  // The passages around the row's quotes. A quote stands alone where its passage is barred.
  [[nodiscard]] std::vector<std::string> answering(const Row& row) const;
  // Its own near misses, then the best search results that have neither its evidence nor its
  // answer.
  [[nodiscard]] std::vector<std::string> tempting(const Row& row, std::size_t most) const;

 private:
  [[nodiscard]] std::vector<generator::PassageId> under(const Evidence& place) const;
  [[nodiscard]] std::string with_heading(generator::PassageId id, std::string_view text) const;

  std::vector<Document> documents_;
  Reporter silent_;
  generator::Corpus corpus_;
  Locator locator_;
  std::vector<std::vector<std::string>> held_;  // By passage, the holdout evidence in it.
};

}  // namespace goldsmith::dataset
