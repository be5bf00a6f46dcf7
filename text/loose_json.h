#pragma once

#include <optional>
#include <string_view>

#include "schema/json.h"

namespace goldsmith::text {

// JSON, or what Python prints for lists, tuples and dicts, with NaN as null. Throws InputError.
Json parse_loose_json(std::string_view text);

// The list or map that a cell spells; nullopt if the cell is plain text.
std::optional<Json> structure_in(std::string_view cell);

}  // namespace goldsmith::text
