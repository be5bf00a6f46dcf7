#include "cli/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "text/unicode.h"

namespace goldsmith::cli {
namespace {

constexpr std::size_t kBarWidth = 30;
constexpr const char* kClearLine = "\r\x1b[K";

}  // namespace

Progress::Progress() : on_terminal_(::isatty(STDERR_FILENO) == 1) {}

void Progress::begin(std::string_view stage, std::size_t steps) {
  stage_ = stage;
  steps_ = std::max<std::size_t>(steps, 1);
  done_ = 0;
  if (on_terminal_) draw(0);
}

void Progress::step() {
  if (!on_terminal_) return;
  const std::size_t done = ++done_;
  if (100 * done / steps_ != 100 * (done - 1) / steps_) draw(std::min(done, steps_));
}

void Progress::draw(std::size_t done) {
  const std::scoped_lock lock(drawing_);
  std::string bar;
  for (std::size_t i = 0; i < kBarWidth; ++i) bar += i < kBarWidth * done / steps_ ? "█" : "░";
  fmt::print(stderr, "{}{:<15} {} {:>3}%", kClearLine, stage_, bar, 100 * done / steps_);
}

void Progress::end() {
  if (on_terminal_ && !stage_.empty()) std::fputs(kClearLine, stderr);
  stage_.clear();
}

void Progress::note(std::string_view message) {
  const std::scoped_lock lock(drawing_);
  fmt::print(stderr, "{}{}\n", on_terminal_ ? kClearLine : "", text::printable(message));
}

}  // namespace goldsmith::cli
