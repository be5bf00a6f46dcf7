#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// Unless a function says otherwise, text is valid UTF-8.
namespace goldsmith::text {

// Bytes to UTF-8. A byte-order mark overrides `encoding`. Throws InputError for an unknown
// encoding, and for bytes that are not valid in it.
std::string decode(std::string_view bytes, const std::string& encoding);

// The same for a text file, whose lines then end in "\n".
std::string decode_text(std::string_view bytes, const std::string& encoding);
bool is_utf8(std::string_view bytes);

// One line: runs of white space become one space; control characters and soft hyphens go.
std::string single_line(std::string_view text);

// Safe to print: control characters other than tab and newline become U+FFFD.
std::string printable(std::string_view text);

// NFKC with case folding.
std::string fold(std::string_view text);

std::string without_accents(std::string_view text);

std::size_t count_code_points(std::string_view text);

// The byte at which code point number `index` starts; npos if the text is shorter.
std::size_t byte_offset(std::string_view text, std::size_t index);

std::vector<std::string_view> code_points(std::string_view text);

// Terminal columns.
std::size_t display_width(std::string_view text);

// At most `width` columns, ending in an ellipsis if anything was cut.
std::string shorten(std::string_view text, std::size_t width);

// Appends a wrapped line: with a space, except between scripts that write none.
void append_wrapped(std::string& text, std::string_view line);

bool starts_in_lower_case(std::string_view text);

}  // namespace goldsmith::text
