#pragma once

#include <functional>
#include <string_view>
#include <vector>

namespace goldsmith::traces {

// Each takes a word in lower case.
struct Dictionary {
  std::function<bool(std::string_view)> is_adjective;
  std::function<bool(std::string_view)> is_verb;
  std::function<bool(std::string_view)> is_word;
};

// The names that a text gives as the user's, as views into it: in an introduction, a signature or
// the greeting of a reply.
std::vector<std::string_view> names_in(std::string_view text, const Dictionary& dictionary);

}  // namespace goldsmith::traces
