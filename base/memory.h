#pragma once

#include <span>

namespace goldsmith {

// Hands the whole pages of a buffer back to the system. Their bytes are zero afterwards.
void discard(std::span<char> bytes);

}  // namespace goldsmith
