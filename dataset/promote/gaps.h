#pragma once

#include "generator/corpus/leads.h"
#include "generator/topics/topics.h"

namespace goldsmith::dataset {

// What people ask about, beside what the dataset and the corpus have.
struct Gaps {
  struct Topic {
    std::string name;
    std::size_t asked = 0;
    std::size_t rows = 0;
  };
  struct Subject {
    std::string words;
    std::size_t asked = 0;
    std::string example;
  };

  std::size_t questions = 0;
  std::vector<Topic>
      in_dataset;  // With under a third of the share of rows that they have of questions.
  std::vector<Subject> in_corpus;
};

// Both lists come most asked first.
Gaps gaps_of(const std::vector<std::string>& queries, const std::vector<Row>& rows,
             const generator::Leads& leads, const generator::Topics& topics);

}  // namespace goldsmith::dataset
