#pragma once

#include <cstddef>
#include <string_view>

namespace goldsmith {

// Where long work tells the user how it is going. This base class stays silent.
class Reporter {
 public:
  virtual ~Reporter() = default;

  virtual void begin(std::string_view /*stage*/, std::size_t /*steps*/) {}
  // May be called from several threads at once.
  virtual void step() {}
  virtual void end() {}
  virtual void note(std::string_view /*message*/) {}
};

}  // namespace goldsmith
