#include "base/memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <memory>

namespace goldsmith {

void discard(std::span<char> bytes) {
  const auto page = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
  void* first = bytes.data();
  std::size_t size = bytes.size();
  if (std::align(page, page, first, size) != nullptr)
    ::madvise(first, size - (size % page), MADV_DONTNEED);
}

}  // namespace goldsmith
