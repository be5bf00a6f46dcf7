#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Finds evidence in chunks of the raw files, however those were cut.
namespace goldsmith::scoring {

// It must not outlive its text.
class Chunk {
 public:
  explicit Chunk(std::string_view text);

  [[nodiscard]] const std::string& bones() const { return bones_; }
  // HTML and roles can leave only a few letters between them.
  [[nodiscard]] bool has_tags() const;
  // The other skeletons that it has without what may be markup. They are made on first use.
  [[nodiscard]] const std::vector<std::string>& plain_readings() const;

 private:
  std::string_view text_;
  std::string bones_;
  mutable std::optional<std::vector<std::string>> plain_;
};

// How much of one quote the chunks so far have held.
class Coverage {
 public:
  explicit Coverage(std::string_view quote);

  // Returns whether the chunk has a real part of the quote.
  bool add(const Chunk& chunk);

  [[nodiscard]] bool is_whole() const;
  // 1 if it is whole, and 0 if no chunk had a real part.
  [[nodiscard]] double share() const;

 private:
  struct Piece {
    std::string bones;
    std::vector<bool> is_held;
  };

  std::vector<Piece> pieces_;  // Its lines, which the raw file may part with numbers or markup.
  std::size_t size_ = 0;
  std::size_t held_ = 0;
  bool is_touched_ = false;
  bool has_markup_ = false;
};

}  // namespace goldsmith::scoring
