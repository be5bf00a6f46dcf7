#pragma once

#include <optional>
#include <string_view>

#include "text/regex.h"

namespace goldsmith::generator::english {

// Null unless the text opens with yes or no.
inline std::optional<bool> polarity_of(std::string_view answer) {
  static const text::Regex kOpening(R"((?i)^\W*(?:(yes)|no)(?:[,.;:!*]|\s*[—–-]|$))");
  const text::Match opening = kOpening.find(answer);
  return opening ? std::optional(!opening[1].empty()) : std::nullopt;
}

}  // namespace goldsmith::generator::english
