#pragma once

#include <functional>

#include "dataset/review/sitting.h"

namespace goldsmith::cli {

// Serves the page on loopback until a signal ends it, and then commits. `announce` gets its
// address. Port 0 is any free one.
void serve_review(dataset::Sitting& sitting, int port,
                  const std::function<void(const std::string&)>& announce);

}  // namespace goldsmith::cli
