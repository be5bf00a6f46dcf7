#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace goldsmith::text {

// The words by which two questions are compared, whatever their case, punctuation and order.
struct Wording {
  enum class Role : std::uint8_t {
    grammar,  // An English function word, or Japanese kana.
    content,
    firm,  // A number or a name: with another one, it is another question.
  };
  struct Word {
    std::string text;
    std::uint64_t hash;
    Role role;
  };

  Wording() = default;
  // Greetings and hesitations are dropped. Scripts without spaces give characters, or pairs of
  // them.
  explicit Wording(std::string_view question);

  std::vector<Word> words;  // Distinct.
  std::uint8_t asks = 0;    // A bit for each of who, when, where, why and how that it has.
};

// Hashes, of which two words share one if they differ by an inflection or by one slip of the hand.
std::vector<std::uint64_t> spellings_of(std::string_view word);

}  // namespace goldsmith::text
