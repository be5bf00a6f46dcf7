#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "dataset/dataset.h"

namespace goldsmith::dataset {

// A row must meet every part that is given, and any one value of a list.
struct Selection {
  bool holdout =
      false;            // The holdout instead of the tuning side. Only this and `release` reach it.
  std::string release;  // NAME or NAME@HASH.
  std::string at;       // A revision instead of the tip.
  std::vector<Kind> kinds;
  std::vector<Status> statuses;  // Drafts and approved rows, if empty.
  std::vector<std::string> topics;
  std::vector<std::string> tags;
  std::string search;        // Words that the question or the answer must all hold.
  std::string where;         // An SQL condition.
  std::uint64_t sample = 0;  // If not 0, only so many of the rows.
  std::uint64_t seed = 0;

  [[nodiscard]] bool is_tuning() const { return !holdout && release.empty(); }
  bool operator==(const Selection&) const = default;
};

// A text that differs for selections with different filters.
std::string describe(const Selection& selection);

struct Slice {
  Edition edition;  // Whose documents the rows point into.
  std::vector<Row> rows;
  std::size_t in_holdout = 0;  // Selected rows that were left out for being in the holdout,
  std::size_t withheld = 0;    // and for being linked to it.
  std::vector<Evidence> held_evidence;  // For a tuning slice, the holdout's evidence.
};

// The tip, revision or release that the selection names.
Edition edition_of(const Dataset& dataset, const Selection& selection);

// A tuning slice never holds a row that is linked to the holdout.
Slice select(const Dataset& dataset, const Selection& selection);

// The ids of the chosen rows of one side, the withheld ones too: for changing rows, not for use.
std::vector<std::string> select_ids(const Dataset& dataset, const Selection& selection);

}  // namespace goldsmith::dataset
