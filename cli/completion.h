#pragma once

#include <string>
#include <vector>

namespace goldsmith::cli {

struct CommandWords {
  std::string name;
  std::vector<std::string> options;
};

// For bash, zsh or fish. Throws InputError for another shell.
std::string completion_script(const std::string& shell, const std::vector<CommandWords>& commands);

// The word that `typed` is most likely a slip for; empty if none is near.
std::string nearest_word(std::string_view typed, const std::vector<std::string>& words);

}  // namespace goldsmith::cli
