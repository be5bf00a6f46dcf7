#pragma once

#include <string>
#include <string_view>

#include "text/values.h"

// Loose values, in the shapes that a row's fields have.
namespace goldsmith::dataset {

using text::as_flag;
using text::as_list;
using text::as_text;
using text::is_blank;
using text::member;
using text::snake_case;
using text::unwrapped;

// Quotes, or maps that hold a text or a document under any usual name.
Json as_places(const Json& value);

bool is_row_field(std::string_view name);
// In the type of the row's field of that name.
Json as_field(std::string_view name, const Json& value);

}  // namespace goldsmith::dataset
