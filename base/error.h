#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <stdexcept>
#include <utility>

namespace goldsmith {

enum class Exit : std::uint8_t { ok = 0, check_failed = 1, bad_input = 2, outside_failure = 3 };

// Something the user gave us is wrong. The message names the place, the cause and the cure.
class InputError : public std::runtime_error {
 public:
  template <typename... Args>
  explicit InputError(fmt::format_string<Args...> message, Args&&... args)
      : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)) {}
};

// Something outside failed: the disk, a child process, the repository.
class OutsideError : public std::runtime_error {
 public:
  template <typename... Args>
  explicit OutsideError(fmt::format_string<Args...> message, Args&&... args)
      : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)) {}
};

}  // namespace goldsmith
