#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "dataset/links.h"

namespace goldsmith::dataset {

// Equal for rows with the same question and history, after normalising, and the same expectation.
std::string fingerprint_of(const Row& row);

// Whether a row from this passage, or with this question, falls in the holdout by lot. The lot
// depends on the text alone, so a repeated passage falls on one side in every document and run.
bool falls_in_holdout(std::string_view text, double share);

// The one way into a dataset. It refuses duplicates, and gives each row its id and its side.
class Admission {
 public:
  Admission(std::span<const Row> existing, double holdout_share);

  // The id of the first row with this question, whatever it expects; empty if there is none.
  [[nodiscard]] std::string id_of(std::string_view question) const;
  [[nodiscard]] bool is_duplicate(const Row& row) const;
  // Whether the row would be linked to both sides, and so be withheld from every tuning export.
  [[nodiscard]] bool would_straddle(const Row& row) const;

  // `passage` is the text that the row was made from, if any. False for a duplicate.
  // Throws InputError for an invalid row.
  bool admit(Row row, std::string_view passage);

  [[nodiscard]] std::vector<Row>& admitted() { return admitted_; }

 private:
  void remember(const Row& row);

  double holdout_share_;
  Links links_;
  std::unordered_set<std::string> fingerprints_;
  StringMap<std::string> ids_by_question_;
  std::vector<Row> admitted_;
};

}  // namespace goldsmith::dataset
