#include "base/parallel.h"

#include <algorithm>
#include <atomic>
#include <bitset>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace goldsmith {
namespace {

std::atomic<unsigned> chosen_threads{0};

}  // namespace

void set_thread_count(unsigned count) { chosen_threads = count; }

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next{0};
  std::exception_ptr failure;
  std::once_flag failed;
  const auto drain = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) work(index);
    } catch (...) {
      next = count;
      std::call_once(failed, [&] { failure = std::current_exception(); });
    }
  };
  {
    const std::size_t threads =
        chosen_threads > 0 ? chosen_threads.load() : std::thread::hardware_concurrency();
    std::vector<std::jthread> helpers;
    for (std::size_t i = 1; i < std::min(threads, count); ++i) helpers.emplace_back(drain);
    drain();
  }
  if (failure) std::rethrow_exception(failure);
}

// Threads live to the end, since each keeps caches. Whichever finds the next result made uses it.
void pipeline(std::size_t count, const std::function<void(std::size_t)>& make,
              const std::function<void(std::size_t)>& use) {
  std::mutex mutex;
  std::condition_variable moved;
  std::bitset<kMostAhead> is_made;
  std::size_t used = 0;
  bool is_in_use = false;
  bool has_failed = false;
  parallel_for(count, [&](std::size_t index) {
    std::unique_lock lock(mutex);
    const auto unlocked = [&](const auto& step, std::size_t on) {
      lock.unlock();
      try {
        step(on);
      } catch (...) {
        lock.lock();
        has_failed = true;
        moved.notify_all();
        throw;
      }
      lock.lock();
    };
    moved.wait(lock, [&] { return has_failed || index < used + kMostAhead; });
    if (has_failed) return;
    unlocked(make, index);
    is_made[index % kMostAhead] = true;
    if (std::exchange(is_in_use, true)) return;
    while (!has_failed && is_made[used % kMostAhead]) {
      unlocked(use, used);
      is_made[used++ % kMostAhead] = false;
      moved.notify_all();
    }
    is_in_use = false;
  });
}

}  // namespace goldsmith
