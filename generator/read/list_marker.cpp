#include "generator/read/list_marker.h"

#include <charconv>

#include "base/strings.h"
#include "text/regex.h"

namespace goldsmith::generator {

std::optional<ListMarker> list_marker(std::string_view line) {
  static const text::Regex kMarker(
      R"(^(?:[-*+–]\s+|[•◦▪●○■・\x{F0B7}\x{F0A7}]\s*|\(?(\d{1,2}|#)[.)]\s+))");
  if (line.empty() || is_letter(line[0])) return std::nullopt;
  const text::Match match = kMarker.find(line);
  if (!match) return std::nullopt;
  ListMarker marker{.number = match[1].empty() ? 0 : 1, .length = match[0].size()};
  std::from_chars(match[1].begin(), match[1].end(), marker.number);
  return marker;
}

bool is_rule(std::string_view line) {
  return line.size() >= 3 && contains("=-~^\"'`#*+_.:", line.substr(0, 1)) &&
         line.find_first_not_of(line[0]) == std::string_view::npos;
}

}  // namespace goldsmith::generator
