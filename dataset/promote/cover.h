#pragma once

#include <unordered_map>

#include "base/strings.h"
#include "schema/row.h"
#include "text/near_duplicates.h"

namespace goldsmith::dataset {

// Finds the row that covers a question already. The rows must outlive it.
class Cover {
 public:
  explicit Cover(const std::vector<Row>& rows);

  // One with the same question, or nearly the same about the same lines; else null.
  [[nodiscard]] const Row* of(const Row& row, std::uint64_t gist) const;

 private:
  // Another redaction of the trace may have worded its question differently.
  [[nodiscard]] const Row* from_same_trace(const Row& row) const;
  void add(std::size_t number, std::uint64_t gist, const text::Wording& wording);

  const std::vector<Row>& rows_;
  std::unordered_map<std::uint64_t, const Row*> by_gist_;
  StringMap<const Row*> by_trace_;
  text::NearDuplicates alike_;
};

}  // namespace goldsmith::dataset
