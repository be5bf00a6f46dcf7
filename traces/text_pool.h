#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>

#include "base/hash_index.h"

namespace goldsmith::traces {

// Holds each distinct line once. Traces repeat the corpus and the prompt template over and over, so
// this is what lets a day's traffic wait in memory, and never on disk, until it is redacted.
class TextPool {
 public:
  using Ref = std::uint32_t;  // Equal for equal texts.

  Ref keep(std::string_view text);
  // Frees what only keep() needs.
  void close() { by_hash_ = {}; }
  [[nodiscard]] std::string text(Ref ref) const;

 private:
  Ref keep_piece(std::string_view bytes);

  std::deque<std::string> blocks_;
  std::deque<std::string_view> pieces_;
  HashIndex<Ref> by_hash_;
};

}  // namespace goldsmith::traces
