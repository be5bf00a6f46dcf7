#pragma once

#include <cstddef>
#include <functional>

namespace goldsmith {

// 0 means one thread for each processor, which is the default.
void set_thread_count(unsigned count);

// Calls `work` for each index below `count`, in no fixed order, and rethrows the first exception.
// Results stay deterministic as long as each call writes only its own slot.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace goldsmith
