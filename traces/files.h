#pragma once

#include <string>

#include "base/files.h"
#include "base/reporter.h"
#include "traces/traffic.h"

namespace goldsmith::traces {

// Reads a file of any format, gzipped or not, or standard input for "-". JSON Lines in UTF-8 may be
// of any size. Bad records are reported and passed over; it throws InputError if there is no other.
void read_traces(const fs::path& file, const std::string& encoding, Traffic& traffic,
                 Reporter& reporter);

}  // namespace goldsmith::traces
