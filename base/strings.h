#pragma once

#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

// Byte-wise helpers. Anything that needs to know Unicode is in text/.
namespace goldsmith {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_letter(char c) { return is_upper(c) || is_lower(c); }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// Whether `word` is one of the space-separated `choices`.
bool one_of(std::string_view word, std::string_view choices);

std::string_view trim(std::string_view text, std::string_view characters = " \t\r\n");
std::string_view trim_end(std::string_view text, std::string_view characters);
std::vector<std::string_view> split(std::string_view text, char separator);
// The parts of a temporary would dangle.
void split(std::same_as<std::string> auto&& text, char separator) = delete;
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
std::string ascii_lower(std::string_view text);
std::string capitalised(std::string text);

// "1 row", "2 rows".
std::string counted(std::size_t count, std::string_view noun);

struct StringHash {
  using is_transparent = void;
  std::size_t operator()(std::string_view text) const {
    return std::hash<std::string_view>{}(text);
  }
};

// Looks up a string_view without copying it.
template <typename Value>
using StringMap = std::unordered_map<std::string, Value, StringHash, std::equal_to<>>;

}  // namespace goldsmith
