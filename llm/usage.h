#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "llm/model.h"

namespace goldsmith::llm {

struct StageUsage {
  std::size_t calls = 0;              // Requests sent by this command, retries included.
  std::size_t cached = 0;             // Replies that an earlier command or a batch had paid for.
  std::size_t prompt_characters = 0;  // Of both.
  Tokens tokens;                      // Of the calls.
  std::map<std::string, std::size_t> rejected;  // By reason.
};
using Usage = std::map<std::string, StageUsage>;

// For estimates, and for servers that report no usage.
constexpr std::size_t estimate_tokens(std::size_t bytes) { return (bytes + 3) / 4; }

}  // namespace goldsmith::llm
