#include "schema/names.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"

namespace goldsmith {

std::size_t index_of_name(std::string_view name, std::span<const char* const> names) {
  auto found = std::ranges::find(names, name);
  if (found == names.end())
    found = std::ranges::find(
        names, replace_all(replace_all(ascii_lower(trim(name)), "-", "_"), " ", "_"));
  if (found == names.end()) {
    throw InputError("'{}' is not one of: {}", name, join({names.begin(), names.end()}, ", "));
  }
  return static_cast<std::size_t>(found - names.begin());
}

Expect expectation_of(Kind kind) {
  switch (kind) {
    case Kind::unanswerable:
      return Expect::refuse;
    case Kind::false_premise:
      return Expect::correct;
    case Kind::contradictory:
      return Expect::flag_conflict;
    default:
      return Expect::answer;
  }
}

}  // namespace goldsmith
