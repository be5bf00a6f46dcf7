#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "base/hash_index.h"
#include "text/wording.h"

namespace goldsmith::text {

// Finds questions that ask the same in nearly the same words, without comparing all pairs. Whether
// two are near depends on those two alone. docs/holdout.md gives the rule and how well it does.
class NearDuplicates {
 public:
  void add(const Wording& wording, std::size_t key);

  // Calls `accept` with the key of each near-duplicate, perhaps more than once, until it returns
  // true. Several threads may search at once.
  bool any_of(const Wording& wording, const std::function<bool(std::size_t)>& accept) const;

 private:
  using WordId = std::uint32_t;
  struct Posting {
    std::uint64_t signature;  // A bit for each of the question's content words.
    std::uint32_t question;
  };
  // Common words have so many spellings that a signature lets most questions through, and looking
  // at one is a miss of the cache.
  struct Telltale {
    std::array<std::uint16_t, 5> rarest;  // The low bits of its rarest words.
    std::uint8_t count;
    std::uint8_t may_miss;
    std::uint32_t question;
  };
  struct Word {
    std::vector<WordId> alike;  // Itself among them.
    std::vector<Posting> holders;
    std::vector<Telltale> rare_in;  // The questions in which it is one of the rarest words.
  };
  struct Use {
    WordId word;
    Wording::Role role;
  };
  struct Question {
    std::size_t key;
    std::vector<Use> uses;
    std::uint8_t asks;
  };
  class Search;

  WordId learn(const Wording::Word& given);
  [[nodiscard]] std::vector<WordId> alike(const std::vector<std::uint64_t>& spellings) const;

  HashIndex<WordId> ids_;
  std::vector<Word> words_;
  HashIndex<WordId> by_spelling_;
  std::vector<Question> questions_;
};

}  // namespace goldsmith::text
