#pragma once

#include "dataset/slice.h"

// Review by spreadsheet.
namespace goldsmith::dataset {

// A workbook of the rows, the most doubtful first. `reviewer` may be empty.
std::string to_review_sheet(const Slice& slice, const std::string& reviewer);

// What a sheet records of a row, to tell later whether it has changed: a hash of what the reviewer
// judges, a dash, and its status.
std::string sheet_version_of(const Row& row);
// A text as its cell has it.
std::string cell_text(std::string_view text);

struct SheetsApplied {
  struct Trouble {
    std::string id;
    std::string detail;
  };

  std::string commit;
  std::size_t verdicts = 0;
  std::size_t rows = 0;  // That were changed.
  std::vector<Trouble> changed_meanwhile;
  std::vector<Trouble> disagreements;
  std::vector<Trouble> refused;
};

// Applies the sheets' verdicts in one commit, except for the rows that it reports. `reviewer` is
// for sheets that name none. Throws InputError, and applies nothing, for a verdict that it cannot
// read.
SheetsApplied apply_sheets(Dataset& dataset, const std::vector<std::string>& files,
                           const std::string& reviewer, const std::string& encoding);

}  // namespace goldsmith::dataset
