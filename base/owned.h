#pragma once

#include <memory>

namespace goldsmith {

template <auto Free>
struct Freer {
  template <typename T>
  void operator()(T* pointer) const {
    Free(pointer);
  }
};

// Owns a C library's object, which `Free` releases.
template <typename T, auto Free>
using Owned = std::unique_ptr<T, Freer<Free>>;

}  // namespace goldsmith
