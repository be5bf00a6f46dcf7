#pragma once

#include <string>

#include "base/reporter.h"
#include "traces/traffic.h"

namespace goldsmith::traces {

// Reads all since a time from Langfuse's API, with the address and keys of its usual environment
// variables. Throws InputError without keys, and OutsideError if the server refuses.
void pull_from_langfuse(Time since, Traffic& traffic, Reporter& reporter);

}  // namespace goldsmith::traces
