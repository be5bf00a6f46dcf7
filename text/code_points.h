#pragma once

#include <unicode/utf8.h>

#include <algorithm>
#include <cstdint>
#include <string_view>

// Walks UTF-8 with ICU's macros, for the files of text/ alone.
namespace goldsmith::text {

// Takes the first code point off `text`. Negative for a broken sequence.
inline UChar32 take(std::string_view& text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  const auto available = static_cast<int>(std::min<std::size_t>(text.size(), U8_MAX_LENGTH));
  int length = 0;
  UChar32 c = 0;
  U8_NEXT(bytes, length, available, c);
  text.remove_prefix(static_cast<std::size_t>(length));
  return c;
}

template <typename Visit>
void for_each_code_point(std::string_view text, Visit visit) {
  while (!text.empty()) {
    const char* begin = text.data();
    const UChar32 c = take(text);
    visit(c, std::string_view(begin, text.data()));
  }
}

}  // namespace goldsmith::text
