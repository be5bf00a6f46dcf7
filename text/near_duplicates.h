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
  // Looking at a question is a miss of the cache, so its entries in the lists carry enough of its
  // content words to rule it out, each as the low bits of its id.
  using Tag = std::uint16_t;
  struct Posting {
    std::array<Tag, 8> words;
    std::uint32_t question;  // Or kGoesOn, if the next posting has more of its words.
  };
  struct Telltale {
    std::array<Tag, 5> rarest;
    std::uint8_t least_found;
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

  // `words` are the question's content words.
  static std::vector<Posting> postings_of(const std::vector<Tag>& words, std::uint32_t question);
  WordId learn(const Wording::Word& given);
  [[nodiscard]] std::vector<WordId> alike(const std::vector<std::uint64_t>& spellings) const;

  HashIndex<WordId> ids_;
  std::vector<Word> words_;
  HashIndex<WordId> by_spelling_;
  std::vector<Question> questions_;
};

}  // namespace goldsmith::text
