// "Gift cards cannot be refunded."
#include "generator/builtin/patterns.h"

namespace goldsmith::generator {
namespace {

using namespace english;

// The words that deny, and the words that would affirm in their place.
Claim denial(const Clause& clause) {
  const std::string_view words = spanning(clause.auxiliary->source, clause.negation->source);
  return {words, clause.auxiliary->lower == "must" ? "may" : clause.auxiliary->lower, true};
}

}  // namespace

void draft_prohibition(const Sentence& sentence, Site& site) {
  if (!sentence.clause || sentence.clause->negation == nullptr) return;
  const Clause& clause = *sentence.clause;
  const bool is_ban = clause.has_auxiliary("can must") || (clause.has_auxiliary("may") && clause.is_about_you());
  const bool is_lack = clause.has_auxiliary("do does is are") && !clause.is_about_you() &&
                       clause.has_verb("support allow permit accept cover provide offer require reimburse "
                                       "include store collect count expire apply affect encrypt charge");
  // Anything that hedges the denial would make a plain "No" the wrong answer.
  if ((!is_ban && !is_lack) || clause.verb == nullptr || !is_whole(clause, clause.rest) ||
      has(sentence.tokens, "unless except but only always necessarily just simply all any yet even more "
                           "without until or nor if when every many some most usually generally typically") ||
      core_of(clause.rest).value_or(Phrase{}).size() != clause.rest.size() ||
      clause.negation != clause.auxiliary + 1) {
    return;
  }
  const Clause positive = affirmed(clause);
  std::string question = inverted(positive, clause.rest);
  if (is_ban) question = "can" + question.substr(clause.auxiliary->lower.size());
  const std::string assuming = !is_ban ? "why " + question
                               : clause.is_about_you() ? "how do" + question.substr(3)
                                                       : "how " + question;
  site.ask(sentence, {.question = sentence.introduced(question), .answer = "No. ", .quality = 0.8,
                      .claim = denial(clause), .false_question = sentence.introduced(assuming),
                      .verb = clause.passive ? "" : clause.verb->lower});
}

}  // namespace goldsmith::generator
