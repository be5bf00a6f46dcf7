// What holds or does not: "Gift cards cannot be refunded.", "Names are case-sensitive."
#include "generator/builtin/patterns.h"

namespace goldsmith::generator {
namespace {

using namespace english;

constexpr std::string_view kProperties =
    "immutable mutable optional mandatory case-sensitive case-insensitive thread-safe read-only "
    "refundable non-refundable transferable eligible ineligible exempt taxable compatible hashable "
    "atomic idempotent reversible permanent confidential";
constexpr std::string_view kStandingFacts =
    "support allow permit accept cover provide offer require reimburse include store collect count "
    "expire apply affect encrypt charge sell share track check validate enforce guarantee preserve "
    "modify delete remove create install use return inherit copy keep contain handle perform";

bool is_denial(const Clause& clause) {
  if (clause.negation != clause.auxiliary + 1) return false;
  if (clause.has_auxiliary("can must") || (clause.has_auxiliary("may") && clause.is_about_you()))
    return clause.verb != nullptr;
  return clause.has_auxiliary("do does is are") && !clause.is_about_you() &&
         clause.has_verb(kStandingFacts) &&
         (!clause.rest.empty() || clause.has_verb("expire encrypt reimburse"));
}

bool states_property(const Clause& clause, Phrase rest) {
  if (!clause.has_auxiliary("is are") || rest.empty()) return false;
  if (clause.is_copula())
    return rest[0].is(kProperties) && (rest.size() == 1 || rest[1].is(Class::preposition));
  return clause.verbs.size() == 1 && clause.has_verb("enable disable encrypt") &&
         starts_with(rest, "by default|at rest");
}

// The words that carry the polarity, and what would stand in their place to reverse it.
Claim reversal(const Clause& clause) {
  if (clause.negation != nullptr) {
    return {spanning(clause.auxiliary->source, clause.negation->source),
            clause.auxiliary->lower == "must" ? "may" : clause.auxiliary->lower, true};
  }
  if (clause.auxiliary != nullptr)
    return {clause.auxiliary->source,
            clause.auxiliary->lower + (clause.has_auxiliary("can") ? "not" : " not"), true};
  return {clause.verb->source,
          (clause.verb->word->third_person ? "does not " : "do not ") + clause.verb->word->verb,
          true};
}

// A question that takes the opposite for granted.
std::string assuming_opposite(const Clause& clause, Phrase rest, const std::string& question) {
  if (clause.negation == nullptr) {
    const std::size_t space = question.find(' ');
    return "why " + question.substr(0, space) + (clause.has_auxiliary("can") ? "'t" : "n't") +
           question.substr(space);
  }
  if (!question.starts_with("can ")) return "why " + inverted(affirmed(clause), rest);
  return clause.is_about_you() ? "how do" + question.substr(3) : "how " + question;
}

}  // namespace

void draft_yes_or_no(const Sentence& sentence, Site& site) {
  if (!sentence.clause || sentence.text.ends_with(':')) return;
  const Clause& clause = *sentence.clause;
  const std::optional<Phrase> rest = core_of(clause.rest);
  // Anything that hedges the statement would make a plain "Yes" or "No" the wrong answer.
  if (!rest || !is_whole(clause, *rest) || starts_with(*rest, "and") ||
      has(sentence.tokens,
          "unless except but only always necessarily just simply all any yet even more also "
          "without until or nor if when every many some most generally typically although "
          "though")) {
    return;
  }
  Phrase tail = clause.rest.subspan(rest->size());
  skip(tail, ",");
  const bool is_qualified =
      &sentence != &site.sentences.back() &&
      (((&sentence + 1)->objects && has((&sentence + 1)->tokens, "can may if when some")) ||
       has((&sentence + 1)->tokens, "exception exceptions except unless"));
  if (is_qualified || (!tail.empty() && !tail[0].is("because so ; — – - --"))) return;
  const bool is_denied = clause.negation != nullptr;
  const bool supports = !is_denied && clause.auxiliary == nullptr && clause.verbs.size() == 1 &&
                        clause.verb->is("supports") && rest->size() >= 2 &&
                        !has(*rest, "and two three four several") &&
                        rest->size() == clause.rest.size() && !starts_with(*rest, "a|an");
  // "Can" with an active verb often means "might". With a passive one it says what is allowed.
  const bool allows = !is_denied && clause.has_auxiliary("can") && clause.passive &&
                      clause.verbs.size() == 2 && tail.empty() && rest->size() <= 7 &&
                      !has(*rest, "and by using with") &&
                      !clause.has_verb("improve extend find see do achieve think consider") &&
                      !(clause.has_verb("use") && starts_with(*rest, "to|for"));
  if (!supports && !allows && !states_property(clause, *rest) && !(is_denied && is_denial(clause)))
    return;

  std::string question = inverted(affirmed(clause), *rest);
  if (clause.has_auxiliary("must may"))
    question = "can" + question.substr(clause.auxiliary->lower.size());
  Claim claim = reversal(clause);
  // What follows the statement explains it, and would make nonsense of its opposite.
  if (rest->size() < clause.rest.size())
    claim.end = (rest->empty() ? clause.verb : &rest->back())->source.end();
  site.ask(sentence,
           {.question = sentence.introduced(question),
            .answer = is_denied ? "No. " : "Yes. ",
            .quality = allows ? 0.65 : 0.8,
            .claim = claim,
            .false_question = sentence.introduced(assuming_opposite(clause, *rest, question)),
            .verb = clause.passive || clause.verb == nullptr ? "" : clause.verb->word->verb});
}

}  // namespace goldsmith::generator
