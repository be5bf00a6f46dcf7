#pragma once

#include <chrono>
#include <cstddef>
#include <string>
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

}  // namespace goldsmith
