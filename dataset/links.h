#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/strings.h"
#include "schema/row.h"
#include "text/near_duplicates.h"

namespace goldsmith::dataset {

// Two rows are linked when one descends from the other or they share a parent, when their evidence
// overlaps, or when their questions are near-duplicates. Links are direct, never transitive.
class Links {
 public:
  // `rows` give the family tree. None of them can be found until it is added.
  explicit Links(std::span<const Row> rows);

  void add(const Row& row);

  struct Sides {
    bool tuning = false;
    bool holdout = false;
  };
  // The sides of the added rows that this one is linked to.
  [[nodiscard]] Sides sides_linked_to(const Row& row) const;

 private:
  struct Placed {
    Span span;
    bool holdout;
  };

  [[nodiscard]] std::vector<std::string> ancestors_of(const Row& row) const;

  StringMap<std::string> parents_;
  StringMap<Sides> by_id_;
  StringMap<Sides> children_;
  StringMap<Sides> descendants_;
  StringMap<std::unordered_map<std::size_t, std::vector<Placed>>> spans_;  // By doc and stretch.
  text::NearDuplicates questions_;
};

}  // namespace goldsmith::dataset
