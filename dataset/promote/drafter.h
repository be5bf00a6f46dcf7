#pragma once

#include "dataset/promote/candidates.h"
#include "generator/model/labelling.h"
#include "generator/topics/topics.h"
#include "schema/document_names.h"

namespace goldsmith::dataset {

// Makes rows of candidates. Safe to share between threads.
class Drafter {
 public:
  Drafter(Production& production, const generator::Leads& leads, const generator::Topics& topics)
      : production_(production), leads_(leads), topics_(topics), names_(production.documents()) {}

  [[nodiscard]] Row row_of(const Candidate& candidate) const;

  // The row's question with the passages to try, for a model.
  [[nodiscard]] generator::Unlabelled unlabelled(Row& row) const;

 private:
  // Returns the likeliest places of the answer.
  std::vector<Evidence> propose(const std::string& answer, Row& row) const;

  Production& production_;
  const generator::Leads& leads_;
  const generator::Topics& topics_;
  DocumentNames names_;
};

}  // namespace goldsmith::dataset
