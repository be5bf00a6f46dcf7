#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

namespace goldsmith {

// 0 means one thread for each processor, which is the default.
void set_thread_count(unsigned count);

// Calls `work` for each index below `count`, in no fixed order, and rethrows the first exception.
// Results stay deterministic as long as each call writes only its own slot.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

// Calls `make(index)` in parallel and `use(index, made)` in order, on one thread at a time. Only a
// few results are held at once, and the next ones are made while these are used.
template <typename Make, typename Use>
void in_order(std::size_t count, Make make, Use use) {
  constexpr std::size_t kAtOnce = 16;
  using Made = std::vector<std::optional<decltype(make(std::size_t{}))>>;
  Made ready;
  for (std::size_t first = 0; first < count || !ready.empty();) {
    Made next(std::min(kAtOnce, count - first));
    parallel_for(next.size() + 1, [&](std::size_t task) {
      if (task > 0) next[task - 1].emplace(make(first + task - 1));
      for (std::size_t i = 0; task == 0 && i < ready.size(); ++i) {
        use(first - ready.size() + i, *ready[i]);
        ready[i].reset();
      }
    });
    first += next.size();
    ready = std::move(next);
  }
}

}  // namespace goldsmith
