// A name and the one thing that it is: "Telenet was the first public data network in the United
// States.", "The capital of the Yuan dynasty was Khanbaliq."
#include "generator/builtin/patterns.h"

namespace goldsmith::generator {
namespace {

using namespace english;

bool is_name(Phrase phrase) {
  skip(phrase, "the");
  return !phrase.empty() && phrase.back().name &&
         std::ranges::all_of(phrase,
                             [](const Token& token) { return token.name || token.is("of de"); });
}

bool has_one_holder(Phrase role) {
  if (!skip(role, "the") || role.size() < 3 || !has_name(role) || head_of(role).word->plural)
    return false;
  return role[0].is("first largest oldest smallest longest highest earliest last") ||
         (role[1].lower == "of" &&
          role[0].is("capital founder leader head director president chair author "
                     "successor predecessor commander governor owner maintainer"));
}

}  // namespace

void draft_identity(const Sentence& sentence, Site& site) {
  if (!sentence.clause || !sentence.clause->is_copula() || sentence.clause->negation != nullptr ||
      !sentence.clause->has_auxiliary("is was")) {
    return;
  }
  const Clause& clause = *sentence.clause;
  const std::optional<Phrase> other = core_of(clause.rest);
  if (!other) return;
  const Phrase role = is_name(clause.subject) ? *other : clause.subject;
  if (!has_one_holder(role) || !is_name(is_name(clause.subject) ? clause.subject : *other)) return;
  const bool is_person = std::ranges::any_of(
      role.first(std::min(find(role, "of in to"), role.size())),
      [](const Token& token) { return token.is_plain() && token.word->person; });
  site.ask(sentence, {.question = sentence.introduced((is_person ? "who " : "what ") +
                                                      clause.auxiliary->lower + " " + say(role)),
                      .quality = 0.85});
}

}  // namespace goldsmith::generator
