#pragma once

#include <optional>

#include "dataset/corpus/locator.h"
#include "dataset/dataset.h"
#include "dataset/edit/assignment.h"

namespace goldsmith::dataset {

// The rules for changing a row, whoever asks. It commits nothing.
class Editor {
 public:
  explicit Editor(const Dataset& dataset) : dataset_(dataset) {}

  // Throws InputError unless new quotes are in the corpus, the row stays in the holdout if it was
  // there, and no other row has its question.
  [[nodiscard]] Row edited(const Row& before, const std::vector<Assignment>& assignments);

  // Finds the quotes that `row` has and `before` lacks.
  void anchor_new_places(const Row& before, Row& row);

  // Most edits need no document, so they are read on first use.
  [[nodiscard]] const Locator& corpus();
  [[nodiscard]] const std::vector<Document>& documents() {
    static_cast<void>(corpus());
    return documents_;
  }

 private:
  void anchor(Evidence& place);

  const Dataset& dataset_;
  std::vector<Document> documents_;
  std::optional<Locator> locator_;
};

}  // namespace goldsmith::dataset
