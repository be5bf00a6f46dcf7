#pragma once

#include <deque>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "dataset/corpus/locator.h"
#include "dataset/dataset.h"
#include "dataset/holdout/links.h"

namespace goldsmith::dataset {

// Every holdout row that one edition's tuning rows must keep clear of: its own, the tip's and those
// of every release, whatever their status. It is worked out from the rows as they are, so no edit
// or merge gets round it.
class Guard {
 public:
  // Reads the edition's rows that pass the test, and those that the guard itself needs.
  Guard(const Dataset& dataset, const Edition& edition,
        const std::function<bool(const Row&)>& is_wanted);
  Guard(const Guard&) = delete;

  // Moving them out ends the guard's use.
  [[nodiscard]] std::vector<Row>& rows() { return rows_; }

  struct Held {
    const Row* row;       // With its evidence as it stands in the edition's documents.
    std::string release;  // Empty unless this version of the row is only in a release.
  };
  [[nodiscard]] const std::vector<Held>& held() const { return held_; }

  struct Link {
    const Held* held;
    Reason reason;
  };
  // Several threads may ask at once.
  [[nodiscard]] std::optional<Link> link_of(const Row& tuning_row) const;

 private:
  // A span is out of place in a stale or released row, and after a merge with a refresh.
  [[nodiscard]] bool is_in_place(const Row& row) const;
  [[nodiscard]] Row placed(Row row) const;

  std::vector<Row> rows_;
  std::vector<Document> documents_;
  Locator locator_;
  std::set<std::string> absent_;
  Ties ties_;
  Links links_{ties_};
  std::deque<Row> others_;
  std::vector<Held> held_;
};

}  // namespace goldsmith::dataset
