#pragma once

#include <optional>
#include <string>

#include "generator/english/tokens.h"

// A shallow parser that gives up whenever it is unsure: a lost sentence costs nothing, and a
// misread one makes a bad question.
namespace goldsmith::generator::english {

struct Clause {
  Phrase subject;
  const Token* auxiliary = nullptr;
  const Token* negation = nullptr;
  Phrase verbs;                 // What follows those two, up to and including the main verb.
  const Token* verb = nullptr;  // Null where a form of "be" is the only verb.
  Phrase rest;                  // From there to the end of the sentence.
  bool passive = false;

  [[nodiscard]] bool is_about_you() const { return subject[0].lower == "you"; }
  [[nodiscard]] bool is_past() const;
  [[nodiscard]] bool has_auxiliary(std::string_view words) const {
    return auxiliary != nullptr && auxiliary->is(words);
  }
  [[nodiscard]] bool has_verb(std::string_view lemmas) const {
    return verb != nullptr && one_of(verb->word->verb, lemmas);
  }
  // "is", "are", "was" or "were", with no other verb.
  [[nodiscard]] bool is_copula() const { return verb == nullptr && verbs.empty(); }
};

std::optional<Clause> parse_clause(Phrase phrase);

// In question order, with `rest` in place of the clause's own: "does Helm store a release".
std::string inverted(const Clause& clause, Phrase rest);
// As a statement: "Helm stores a release".
std::string stated(const Clause& clause, Phrase rest);
// The clause without its negation.
Clause affirmed(Clause clause);

// The start of `phrase` up to where a new clause or an aside begins. nullopt if that place is
// unclear, or if the part before it is long or breaks off.
std::optional<Phrase> core_of(Phrase phrase);

// Whether the verb and `rest` make a whole predicate, with no object missing.
bool is_whole(const Clause& clause, Phrase rest);

// Whether an "-ing" verb adds a second action: "took the town, killing its mayor".
bool has_ing_verb(Phrase phrase);

bool is_noun_phrase(Phrase phrase);
// The noun that a noun phrase is about: its last word before any preposition.
const Token& head_of(Phrase phrase);

// Whether the phrase gives an order: "run the installer".
bool is_imperative(Phrase phrase);
// Whether the phrase is something that one could ask how to do: "renew a parking permit".
bool is_task(Phrase phrase);

}  // namespace goldsmith::generator::english
