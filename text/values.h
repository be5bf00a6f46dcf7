#pragma once

#include <string>
#include <string_view>

#include "schema/json.h"

// Values as people type them and as other tools save them. Each function throws InputError for a
// value that cannot mean that.
namespace goldsmith::text {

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

// Of a map that stands for a passage, under any usual name. Empty if it has none.
std::string text_in(const Json& passage);
std::string document_named_in(const Json& passage);

}  // namespace goldsmith::text
