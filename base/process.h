#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace goldsmith {

struct ProcessResult {
  int exit_code = 0;  // 128 plus the signal, when one ended the process.
  std::string out;
  std::string err;
};

struct ProcessLimits {
  std::chrono::seconds time{300};
  std::size_t output_bytes = std::size_t{1} << 30U;
};

// Runs a program from the PATH, with no shell and no input. Throws OutsideError if it cannot start
// or passes a limit.
ProcessResult run_process(std::vector<std::string> arguments, const ProcessLimits& limits = {});

// Runs a shell command on `input`, and hands over each line of its output as it comes. It is killed
// once `patience` has passed since the last line that `take` wanted. Returns how it ended, in
// words.
std::string stream_lines(const std::string& command, std::string_view input,
                         std::chrono::seconds patience,
                         const std::function<bool(std::string_view)>& take);

}  // namespace goldsmith
