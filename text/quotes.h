#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "schema/row.h"

namespace goldsmith::text {

// Reads and finds spans in one document, which must outlive it.
class SpanFinder {
 public:
  explicit SpanFinder(std::string_view text);

  // nullopt if the span runs past the end.
  [[nodiscard]] std::optional<std::string_view> at(Span span) const;
  // The span of `part`, a view into the document.
  [[nodiscard]] Span span_of(std::string_view part) const;
  // The occurrence of `quote` that starts nearest to the code point `near`.
  [[nodiscard]] std::optional<Span> find(std::string_view quote, std::size_t near) const;

  // npos past the end.
  [[nodiscard]] std::size_t byte_of(std::size_t code_point) const;

 private:
  std::string_view text_;
  std::vector<std::size_t> milestones_;  // The byte of every kStride-th code point.
};

}  // namespace goldsmith::text
