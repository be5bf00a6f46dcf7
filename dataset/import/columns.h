#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "schema/document_names.h"
#include "schema/json.h"

namespace goldsmith::dataset {

// Makes rows of flat records, by the names that people usually give their columns.
class Columns {
 public:
  // Each of `mappings` is FIELD=COLUMN, or FIELD= to take that field from no column.
  explicit Columns(const std::vector<std::string>& mappings);

  [[nodiscard]] bool is_mapped() const { return !mapped_.empty(); }
  [[nodiscard]] bool names_a_question(std::string_view column) const;

  // Throws InputError if a table's record lacks a mapped column.
  void require_mapped_in(const Json& record) const;

  // Takes the mapped columns out of a record, which may nest them, and returns them by field.
  [[nodiscard]] Json take_mapped(Json& record) const;

  // What the record has beside the row's fields goes into its metadata. Throws InputError.
  [[nodiscard]] GivenRow row_of(Json record, Json mapped, const DocumentNames& documents) const;

 private:
  std::map<std::string, std::string> mapped_;
};

}  // namespace goldsmith::dataset
