#pragma once

#include <span>

namespace goldsmith {

// Hands the whole pages of a buffer back to the system. Their bytes are zero afterwards.
void discard(std::span<char> bytes);

// Hands back what has been freed, which the allocator would otherwise keep.
void release_free_memory();

}  // namespace goldsmith
