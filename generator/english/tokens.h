#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/strings.h"
#include "generator/english/lexicon.h"

namespace goldsmith::generator::english {

struct Token {
  std::string text;
  std::string lower;
  std::string_view source;  // Both halves of "can't" have the whole of it.
  const Word* word = nullptr;
  bool spaced = false;  // Whether a space stands before it.
  bool code = false;    // In backticks, or shaped like an identifier or a path.
  bool name = false;
  bool number = false;

  // Whether it is one of the space-separated words.
  [[nodiscard]] bool is(std::string_view words) const { return one_of(lower, words); }
  [[nodiscard]] bool is(Class type) const { return word->type == type; }
  // An ordinary word, about which the lexicon can be believed.
  [[nodiscard]] bool is_plain() const { return is(Class::open) && !code && !name && !number; }
  [[nodiscard]] bool can_be_noun() const { return is(Class::open) && (!is_plain() || word->noun); }
};

using Phrase = std::span<const Token>;

// Contractions are spelt out, and asides in brackets and the closing stop are left out. Whether the
// first word is a name is decided by how `surroundings` write it within sentences.
std::vector<Token> tokenise(std::string_view sentence, std::string_view surroundings = {});

// The tokens of a heading or a cell, whose first word keeps its case.
class Label {
 public:
  explicit Label(std::string_view text);
  Label(const Label&) = delete;

  [[nodiscard]] Phrase tokens() const { return Phrase(tokens_).subspan(1); }

 private:
  std::string text_;
  std::vector<Token> tokens_;
};

// How often `words` stand within a sentence of `text`, after a word in lower case.
std::size_t count_within_sentences(std::string_view words, std::string_view text);

// Whether `surroundings` mostly keep this word's capital letter within sentences.
bool is_written_as_name(std::string_view word, std::string_view surroundings);

// The phrase as the asker would say it, with "you" turned into "I".
std::string say(Phrase phrase);

// The index of the first token from `from` on that is one of `words`; the size if there is none.
std::size_t find(Phrase phrase, std::string_view words, std::size_t from = 0);

inline bool has(Phrase phrase, std::string_view words) {
  return find(phrase, words) < phrase.size();
}
inline bool has_name(Phrase phrase) { return std::ranges::any_of(phrase, &Token::name); }
inline bool has_code(Phrase phrase) { return std::ranges::any_of(phrase, &Token::code); }

// Takes one of the "|"-separated word sequences off the front of the phrase, if it starts with one.
bool skip(Phrase& phrase, std::string_view sequences);
inline bool starts_with(Phrase phrase, std::string_view sequences) {
  return skip(phrase, sequences);
}

// The document's own text under the phrase, which must not be empty.
std::string_view source_of(Phrase phrase);

}  // namespace goldsmith::generator::english
