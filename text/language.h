#pragma once

#include <string>
#include <string_view>

namespace goldsmith::text {

// The ISO 639 code of the text's main language, or "und" if it cannot be told.
std::string detect_language(std::string_view text);

// "de" gives "German", and "pt-BR" gives "Portuguese (Brazil)". Empty for an unknown code.
std::string language_name(const std::string& code);

// The code of a language that the user gave by code or by English name. Throws InputError.
std::string language_code(const std::string& given);

}  // namespace goldsmith::text
