#pragma once

#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

namespace goldsmith {

// 0 means one thread for each processor, which is the default.
void set_thread_count(unsigned count);

// Calls `work` for each index below `count`, in no fixed order, and rethrows the first exception.
// Results stay deterministic as long as each call writes only its own slot.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

inline constexpr std::size_t kMostAhead = 32;

// Calls `make` for each index in parallel, never kMostAhead beyond the next to be used, and `use`
// in order, on one thread at a time.
void pipeline(std::size_t count, const std::function<void(std::size_t)>& make,
              const std::function<void(std::size_t)>& use);

// The same, handing on the results: `make(index)`, and then `use(index, made)`.
template <typename Make, typename Use>
void in_order(std::size_t count, Make make, Use use) {
  std::vector<decltype(make(std::size_t{}))> ready(kMostAhead);
  pipeline(
      count, [&](std::size_t i) { ready[i % kMostAhead] = make(i); },
      [&](std::size_t i) {
        auto made = std::move(ready[i % kMostAhead]);
        use(i, made);
      });
}

// The same for many small pieces of work, which are made some hundreds at a time.
template <typename Make, typename Use>
void each_in_order(std::size_t count, Make make, Use use) {
  constexpr std::size_t kTogether = 256;
  using Made = std::vector<decltype(make(std::size_t{}))>;
  in_order((count + kTogether - 1) / kTogether,
           [&](std::size_t part) {
             Made made;
             made.reserve(kTogether);
             for (std::size_t i = part * kTogether; i < count && made.size() < kTogether; ++i)
               made.push_back(make(i));
             return made;
           },
           [&](std::size_t part, Made& made) {
             for (std::size_t i = 0; i < made.size(); ++i) use((part * kTogether) + i, made[i]);
           });
}

}  // namespace goldsmith
