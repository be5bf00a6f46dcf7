#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace goldsmith::text {

// The folded letters and digits alone: equal for texts that differ in white space, punctuation,
// letter case or Markdown's marks. The point of a decimal number stays.
std::string skeleton(std::string_view text);

// Finds quotes by their skeleton in many texts, which must outlive it. Safe to share between
// threads.
class QuoteFinder {
 public:
  explicit QuoteFinder(std::vector<std::string_view> texts);

  struct Found {
    std::size_t text;
    std::string_view part;  // With as much of the quote's outer punctuation as the text has.
  };
  // Both give at most `most` places, in the order of the texts.
  [[nodiscard]] std::vector<Found> find(std::string_view quote, std::size_t most) const;
  [[nodiscard]] std::vector<Found> find_in(std::size_t text, std::string_view quote,
                                           std::size_t most) const;
  // Every place of each quote, in one pass over the texts.
  [[nodiscard]] std::vector<std::vector<Found>> find_each(
      const std::vector<std::string_view>& quotes) const;

 private:
  struct Milestone {
    std::uint32_t in_skeleton;
    std::uint32_t in_text;
  };
  struct Text {
    std::string_view whole;
    std::string skeleton;
    std::vector<Milestone> milestones;
  };
  struct Gram {
    std::uint32_t hash;
    std::uint32_t text;
    std::uint32_t at;

    auto operator<=>(const Gram&) const = default;
  };

  void scan(std::size_t text, std::string_view quote, std::string_view bones, std::size_t most,
            std::vector<Found>& found) const;
  [[nodiscard]] bool is_accident(const Found& place, std::string_view bones) const;
  [[nodiscard]] Found found_at(std::size_t text, std::size_t at, std::size_t size,
                               std::string_view quote) const;

  std::vector<Text> texts_;
  mutable std::once_flag is_indexed_;
  mutable std::vector<Gram> grams_;
};

}  // namespace goldsmith::text
