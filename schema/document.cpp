#include "schema/document.h"

#include <algorithm>

#include "base/strings.h"

namespace goldsmith {

bool is_valid_doc_id(std::string_view id) {
  constexpr std::size_t kLongestName = 250;  // Leaves room for ".txt" in a file name.
  constexpr std::size_t kLongestPath = 2000;
  const auto is_valid_name = [](std::string_view name) {
    const std::string bare = ascii_lower(trim_end(name.substr(0, name.find(':')), ". "));
    return !trim(name, ". ").empty() && !one_of(bare, ".git git~1") && name.size() <= kLongestName;
  };
  const auto is_forbidden = [](unsigned char c) { return c < ' ' || c == '\\' || c == 0x7f; };
  return id.size() <= kLongestPath && std::ranges::none_of(id, is_forbidden) &&
         std::ranges::all_of(split(id, '/'), is_valid_name);
}

bool is_plain_name(std::string_view name) {
  constexpr std::size_t kLongest = 64;
  const auto is_allowed = [](char c) {
    return is_letter(c) || is_digit(c) || contains("._-", {&c, 1});
  };
  return !name.empty() && name.size() <= kLongest && std::ranges::all_of(name, is_allowed) &&
         trim(name, "._-") == name && !contains(name, "..") && !name.ends_with(".lock");
}

}  // namespace goldsmith
