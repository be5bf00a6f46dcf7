#pragma once

#include <string>
#include <vector>

#include "schema/row.h"

namespace goldsmith::dataset {

// FIELD=VALUE, metadata.KEY=VALUE or, for a list, FIELD+=VALUE and FIELD-=VALUE.
struct Assignment {
  // Throws InputError for an unknown field.
  explicit Assignment(const std::string& text);

  std::string field;
  std::string key;
  char operation = '=';
  std::string value;
};

// Throws InputError for a value that does not fit its field.
Row assigned(const Row& row, const std::vector<Assignment>& assignments);

}  // namespace goldsmith::dataset
