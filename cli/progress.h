#pragma once

#include <atomic>
#include <mutex>
#include <string>

#include "base/reporter.h"

namespace goldsmith::cli {

// Notes on standard error and, only if that is a terminal, a progress bar below them.
class Progress final : public Reporter {
 public:
  Progress();
  ~Progress() override { end(); }

  void begin(std::string_view stage, std::size_t steps) override;
  void step() override;
  void end() override;
  void note(std::string_view message) override;

 private:
  void draw(std::size_t done);

  bool on_terminal_;
  std::mutex drawing_;
  std::string stage_;
  std::size_t steps_ = 0;
  std::atomic<std::size_t> done_{0};
};

}  // namespace goldsmith::cli
