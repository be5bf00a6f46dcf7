#pragma once

#include <optional>
#include <unordered_set>
#include <vector>

#include "dataset/corpus/shelf.h"

namespace goldsmith::dataset {

// The text that a change of documents brought, searched for answers to unanswerable questions.
class NewAnswers {
 public:
  explicit NewAnswers(const Shelf& shelf);

  // A new line that has half of the question's words, in a passage that has two thirds of them.
  [[nodiscard]] std::optional<Evidence> to(const std::string& question) const;

 private:
  std::vector<Document> changed_;
  std::unordered_set<std::uint64_t> old_lines_;
  Reporter silent_;
  generator::Corpus corpus_;
  std::set<std::string> languages_;
};

}  // namespace goldsmith::dataset
