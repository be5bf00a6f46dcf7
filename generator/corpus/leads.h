#pragma once

#include <map>

#include "generator/corpus/corpus.h"

namespace goldsmith::generator {

// A passage that may answer a question.
struct Lead {
  PassageId passage = 0;
  double coverage = 0;  // The share of the question's words that it has; rare words weigh more.
  text::Terms query;
};

// Searches a corpus for questions as people ask them, in any of its languages.
class Leads {
 public:
  explicit Leads(const Corpus& corpus);

  // The best first.
  [[nodiscard]] std::vector<Lead> find(std::string_view question, std::size_t most) const;
  // The sentence of the passage that bears most on the question, with the list that it opens.
  [[nodiscard]] Evidence evidence_of(const Lead& lead) const;
  // The folded words of the question that no passage has.
  [[nodiscard]] std::vector<std::string> unknown_words(std::string_view question) const;

 private:
  [[nodiscard]] std::vector<std::string> languages_for(std::string_view question) const;

  const Corpus& corpus_;
  std::map<std::string, std::size_t> languages_;  // With their passages.
};

}  // namespace goldsmith::generator
