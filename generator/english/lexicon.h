#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace goldsmith::generator::english {

enum class Class : std::uint8_t {
  open,  // Nouns, verbs, adjectives and adverbs, and any word that we do not know.
  determiner,
  pronoun,
  preposition,
  conjunction,
  subordinator,
  relative,
  auxiliary,  // Finite ones only, modals included.
  negation,
  punctuation,
};

// Everything that a word can be, out of context.
struct Word {
  Class type = Class::open;
  bool known = false;
  bool noun = false;  // Also true of unknown words.
  bool plural = false;
  bool person = false;
  bool adjective = false;
  bool adverb = false;  // Mostly used as one.

  std::string verb;  // The lemma; empty if the word is no verb.
  bool base = false;
  bool third_person = false;
  bool past = false;
  bool participle = false;
  bool gerund = false;
  bool mostly_verb = false;
};

// `word` is in lower case. The result lives as long as the calling thread.
const Word& look_up(const std::string& word);

}  // namespace goldsmith::generator::english
