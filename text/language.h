#pragma once

#include <string>
#include <string_view>

namespace goldsmith::text {

// The ISO 639 code of the text's main language, or "und" if it cannot be told.
std::string detect_language(std::string_view text);

}  // namespace goldsmith::text
