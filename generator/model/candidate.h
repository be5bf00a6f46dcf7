#pragma once

#include <cstddef>
#include <string>

#include "generator/model/sheet.h"

namespace goldsmith::generator {

// A row that a model has drafted, on its way through the checks.
struct Candidate {
  Row row;
  Lines cited;
  std::string key;     // The core of the answer.
  std::string search;  // Words that another answer would use.
  std::string parent_question;

  std::size_t checks_left = 0;
  bool was_checked = false;
  std::string rejection;
  bool is_taken = false;

  [[nodiscard]] PassageId passage() const { return cited[0].passage; }
  [[nodiscard]] bool has_passed() const { return rejection.empty() && checks_left == 0; }
};

}  // namespace goldsmith::generator
