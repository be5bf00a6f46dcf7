#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "schema/json.h"

// Values as people type them and as other tools save them, in the shapes that rows have.
// Each function throws InputError for a value that cannot mean that.
namespace goldsmith::dataset {

// "Expected Answer" and "expectedAnswer" give "expected_answer".
std::string snake_case(std::string_view name);

// Null, white space, or an empty list or map.
bool is_blank(const Json& value);

// The list or map that a string spells, or else the value as it is.
Json unwrapped(const Json& value);

// The member with the first of the space-separated names that is not blank; null if there is none.
const Json& member(const Json& object, std::string_view names);

std::string as_text(const Json& value);
bool as_flag(const Json& value);
// A value that is no list becomes a list of one, or is split at any of the `separators`.
Json as_list(const Json& value, std::string_view separators = "");
// Quotes, or maps that hold a text or a document under any usual name.
Json as_places(const Json& value);

bool is_row_field(std::string_view name);
// In the type of the row's field of that name.
Json as_field(std::string_view name, const Json& value);

}  // namespace goldsmith::dataset
