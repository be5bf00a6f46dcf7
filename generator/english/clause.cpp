#include "generator/english/clause.h"

#include <utility>

namespace goldsmith::generator::english {
namespace {

constexpr std::size_t kLongestSubject = 9;
constexpr std::size_t kLongestCore = 12;
constexpr std::string_view kParticles = "up down out off over back away in on";
// Adverbs that only tie a sentence to the one before it.
constexpr std::string_view kLinkingAdverbs =
    "also then now therefore thus simply just actually instead later";

bool is_adverb(const Token& token) { return token.is_plain() && token.word->adverb; }

bool starts_object(const Token& token) {
  return token.is(Class::determiner) || token.code || token.name || token.number ||
         token.is("you it them that whether how");
}

// Whether another finite verb follows before anything that could start a clause for it.
bool has_stray_verb(Phrase phrase) {
  for (std::size_t i = 0; i < phrase.size(); ++i) {
    const Token& token = phrase[i];
    if (token.is(Class::relative) || token.is(Class::subordinator) || token.is(Class::pronoun) ||
        token.is(Class::conjunction) || token.is(", ; : — – - after before until as than sure")) {
      return false;
    }
    if (i > 0 && phrase[i - 1].lower == "to") continue;
    if (token.is(Class::auxiliary)) return true;
    const bool before_object = i + 1 < phrase.size() && phrase[i + 1].is(Class::determiner);
    if (i > 0 && token.is_plain() && phrase[i - 1].can_be_noun() &&
        ((token.word->third_person && (!token.word->noun || before_object)) ||
         (token.word->past && (before_object || token.is("became began took came went fell"))))) {
      return true;
    }
  }
  return false;
}

bool is_finite_verb(Phrase subject, Phrase from_verb) {
  const Token& token = from_verb[0];
  if (!token.is_plain() || token.word->verb.empty()) return false;
  if (from_verb.size() == 1) return token.is("fails fail expires expire ends dies crashes");
  const Token& next = from_verb[1];
  if (subject[0].is(Class::pronoun)) return !token.word->gerund;
  if (next.is(Class::auxiliary) || next.lower == "of" || next.lower == ",") {
    return next.lower == "of" && token.is("consists consist consisted");
  }
  const bool is_likely =
      token.word->mostly_verb || starts_object(next) || token.lower == "defaults";
  const bool is_plural = head_of(subject).word->plural || has(subject, "and");
  if (token.word->past) return next.lower != "by" && (is_likely || next.is(Class::preposition));
  if (token.word->third_person) return is_likely && (!is_plural || !head_of(subject).is_plain());
  return token.word->base && is_likely && is_plural && subject.back().word->plural;
}

// Reads what follows an auxiliary: "not", "be", "been" and the main verb.
bool read_verbs(Phrase phrase, Clause& clause) {
  const Token& auxiliary = *clause.auxiliary;
  while (!phrase.empty() && (phrase[0].is(kLinkingAdverbs) || phrase[0].is(Class::negation))) {
    if (phrase[0].is(Class::negation)) clause.negation = phrase.data();
    phrase = phrase.subspan(1);
  }
  bool after_be = auxiliary.is("am is are was were");
  const bool after_have = auxiliary.is("have has had");
  std::size_t at = 0;
  std::size_t linking = 0;
  for (; at < phrase.size() && (is_adverb(phrase[at]) || phrase[at].is("be been")); ++at) {
    if (is_adverb(phrase[at])) continue;
    after_be = true;
    linking = at + 1;
  }
  if (at == phrase.size() || phrase[at].is(Class::negation)) return false;
  const Token& next = phrase[at];
  const bool is_verb =
      next.is_plain() && (after_be || after_have ? next.word->participle : next.word->base);
  if (is_verb || (!after_be && !after_have && next.lower == "have")) {
    clause.verb = &next;
    clause.passive = after_be;
    clause.verbs = phrase.first(at + 1);
  } else if (after_be) {
    clause.verbs = phrase.first(linking);
  } else if (after_have && clause.negation == nullptr) {
    clause.verb = std::exchange(clause.auxiliary, nullptr);  // "Has" as the main verb.
    clause.verbs = {clause.verb, 1};
    clause.rest = phrase;
    return true;
  } else {
    return false;
  }
  clause.rest = phrase.subspan(clause.verbs.size());
  return true;
}

// Skips ", which opened in May," or ", a retired judge," between a subject and its verb.
Phrase past_aside(Phrase phrase) {
  const std::size_t close = find(phrase, ",", 1);
  const bool is_aside =
      starts_with(phrase, ", which|, who|, a|, an|, the|, also|, led|, known") &&
      close + 2 < phrase.size() &&
      (phrase[close + 1].is(Class::auxiliary) || phrase[close + 1].word->mostly_verb);
  return is_aside ? phrase.subspan(close + 1) : phrase;
}

bool opens_aside(Phrase phrase) {
  return !phrase.empty() && (phrase[0].is(Class::subordinator) || phrase[0].is(Class::relative) ||
                             phrase[0].is("but including except such e.g. i.e. e.g i.e as with") ||
                             starts_with(phrase,
                                         "for example|and it|and you|and they|and this|and "
                                         "then|and is|and was|and the|in order|due to") ||
                             (phrase[0].is_plain() && phrase[0].word->gerund && phrase.size() > 1 &&
                              starts_object(phrase[1])));
}

bool opens_predicate(Phrase phrase) {
  if (phrase.empty()) return false;
  const Token& token = phrase[0];
  return token.is(Class::auxiliary) || token.is("you it they he she we then thus therefore so") ||
         (token.is_plain() && token.word->past && (phrase.size() == 1 || !phrase[1].is_plain())) ||
         parse_clause(phrase).has_value();
}

bool breaks_off(Phrase phrase) {
  if (phrase.empty()) return false;
  const Token& last = phrase.back();
  if (last.is("up down out off over") || last.is("\" ” you yourself")) return false;
  return !last.is(Class::open) || last.is(
                                      "only just even especially mainly partly largely primarily "
                                      "simply merely solely purely");
}

std::string predicate(std::string verbs, Phrase rest) {
  if (!verbs.empty() && !rest.empty()) verbs += ' ';
  // "You" right after a verb is its object.
  const bool is_object = !rest.empty() && rest[0].lower == "you";
  return verbs + (is_object ? "me" + say(rest).substr(1) : say(rest));
}

std::string agreeing(const Clause& clause, const std::string& auxiliary) {
  if (!clause.is_about_you() || !one_of(auxiliary, "are were")) return auxiliary;
  return auxiliary == "are" ? "am" : "was";
}

std::string sentence_of(std::vector<std::string> parts) {
  std::erase(parts, "");
  return join(parts, " ");
}

}  // namespace

bool Clause::is_past() const {
  if (auxiliary != nullptr) return auxiliary->is("was were did had");
  return verb->word->past || verb->lower == "had";
}

const Token& head_of(Phrase phrase) {
  std::size_t end = 1;
  while (end < phrase.size() && !phrase[end].is(Class::preposition) &&
         !phrase[end].is(Class::relative))
    ++end;
  return phrase[end - 1];
}

bool has_ing_verb(Phrase phrase) {
  return std::ranges::any_of(
      phrase, [](const Token& t) { return t.is_plain() && t.word->gerund && t.word->mostly_verb; });
}

bool is_noun_phrase(Phrase phrase) {
  if (phrase.size() == 1 && phrase[0].is("you it they he she we this")) return true;
  if (phrase.empty() || !phrase.back().can_be_noun()) return false;
  if (!phrase[0].is(Class::open) && !phrase[0].is(Class::determiner)) return false;
  for (std::size_t i = 0; i < phrase.size(); ++i) {
    const Token& token = phrase[i];
    const bool after_noun = i > 0 && phrase[i - 1].can_be_noun();
    if (token.is("of for in on from with between at and or per")) {
      if (!after_noun) return false;
    } else if (token.is(Class::determiner)) {
      if (i > 0 && phrase[i - 1].is(Class::open)) return false;
    } else if (!token.is(Class::open) || is_adverb(token)) {
      return false;
    } else if (token.is_plain()) {
      const Word& word = *token.word;
      const bool modifies =
          word.adjective || (word.participle && !after_noun) || (word.gerund && i > 0);
      if (!word.noun && !modifies) return false;
      // A plural seldom modifies another noun, so that one is more likely a verb.
      if (i > 0 && phrase[i - 1].is_plain() && phrase[i - 1].word->plural && !word.verb.empty())
        return false;
      if (i == 0 && word.gerund && phrase.size() > 1 && word.mostly_verb) return false;
    }
  }
  return true;
}

std::optional<Clause> parse_clause(Phrase phrase) {
  for (std::size_t end = 1; end < phrase.size() && end <= kLongestSubject; ++end) {
    Clause clause{.subject = phrase.first(end)};
    if (phrase[end - 1].is(Class::punctuation)) break;
    if (!is_noun_phrase(clause.subject)) continue;
    Phrase after = past_aside(phrase.subspan(end));
    if (after.size() > 1 && after[0].is(kLinkingAdverbs)) after = after.subspan(1);
    const std::size_t adverbs = after.size() > 1 && is_adverb(after[0]) ? 1 : 0;
    if (after[0].is(Class::auxiliary)) {
      clause.auxiliary = after.data();
      if (!read_verbs(after.subspan(1), clause)) return std::nullopt;
    } else if (is_finite_verb(clause.subject, after.subspan(adverbs))) {
      clause.verbs = after.first(adverbs + 1);
      clause.verb = &clause.verbs.back();
      clause.rest = after.subspan(adverbs + 1);
    } else {
      continue;
    }
    if (!has_stray_verb(clause.rest)) return clause;
    if (clause.auxiliary != nullptr) return std::nullopt;
  }
  return std::nullopt;
}

std::string inverted(const Clause& clause, Phrase rest) {
  const std::string negation = clause.negation != nullptr ? clause.negation->lower : "";
  if (clause.auxiliary != nullptr) {
    return sentence_of({agreeing(clause, clause.auxiliary->lower), say(clause.subject), negation,
                        predicate(say(clause.verbs), rest)});
  }
  const bool is_third = clause.verb->word->third_person || clause.verb->lower == "has";
  const std::string present = is_third ? "does" : "do";
  const std::string lemma = clause.verb->is(Class::auxiliary) ? "have" : clause.verb->word->verb;
  return sentence_of({clause.is_past() ? "did" : present, say(clause.subject),
                      say(clause.verbs.first(clause.verbs.size() - 1)), predicate(lemma, rest)});
}

std::string stated(const Clause& clause, Phrase rest) {
  const std::string text =
      sentence_of({say(clause.subject),
                   clause.auxiliary != nullptr ? agreeing(clause, clause.auxiliary->lower) : "",
                   clause.negation != nullptr ? clause.negation->lower : "",
                   predicate(say(clause.verbs), rest)});
  return replace_all(text, " can not ", " cannot ");
}

Clause affirmed(Clause clause) {
  clause.negation = nullptr;
  return clause;
}

std::optional<Phrase> core_of(Phrase phrase) {
  std::size_t end = 0;
  for (; end < phrase.size(); ++end) {
    const Token& token = phrase[end];
    const Phrase after = phrase.subspan(end + 1);
    if (token.lower == "," && !opens_aside(after)) return std::nullopt;
    if (token.is(
            ", ; : — – - -- but because so although though whereas while since unless except") ||
        (token.is("and or") && opens_predicate(after)) ||
        starts_with(phrase.subspan(end),
                    "such as|in order to|due to|as a result of|in response to|in an attempt to|in "
                    "an effort to")) {
      break;
    }
  }
  const Phrase core = phrase.first(end);
  if (end > kLongestCore || breaks_off(core)) return std::nullopt;
  return core;
}

bool is_whole(const Clause& clause, Phrase rest) {
  if (breaks_off(rest)) return false;
  if (!rest.empty() && !(rest.size() == 1 && rest[0].is(kParticles))) return true;
  if (clause.verb == nullptr) return false;
  if (clause.passive) {
    return !clause.has_verb(
        "call name consider know make give use base require allow expect "
        "intend design see find say refer describe regard follow replace put take set affect "
        "include apply provide");
  }
  return clause.has_verb(
      "begin start end die crash open close expire arrive surrender collapse resign "
      "retire occur fail vest renew ship reset run meet last");
}

bool is_imperative(Phrase phrase) {
  skip(phrase, "please|simply|just|first ,|first|then|always");
  if (phrase.size() < 2 || !phrase[0].is_plain() || !phrase[0].word->base) return false;
  const Token& next = phrase[1];
  if (next.is(Class::auxiliary) || next.lower == "of" || has_stray_verb(phrase.subspan(1)))
    return false;
  return phrase[0].word->mostly_verb || starts_object(next);
}

bool is_task(Phrase phrase) {
  // Verbs of the author's own talk, and verbs that need the sentence before to mean anything.
  constexpr std::string_view kNoTask =
      "be do have see learn understand illustrate summarize summarise recap clarify explain "
      "demonstrate continue begin proceed achieve accomplish help ensure keep put say date quote "
      "know think consider note remember imagine try want need wish like feel give take let "
      "address solve overcome counter facilitate simplify accommodate meet follow go come work "
      "mitigate reflect emphasize answer paraphrase conclude reiterate compensate aid assist";
  if (phrase.size() < 2 || phrase.size() > kLongestCore || !phrase[0].is_plain() ||
      !phrase[0].word->base || phrase[0].is(kNoTask) || breaks_off(phrase) ||
      starts_with(
          phrase,
          "get started|get around|find out more|read more|make sure|make things|get more")) {
    return false;
  }
  const auto is_break = [](const Token& t) { return t.is(Class::punctuation) && !t.is("\" “ ”"); };
  // With its comma left out, "To X, you can Y" runs on into its own answer.
  const std::size_t you = find(phrase, "you");
  const bool runs_on =
      phrase.back().is("execute run use type do") ||
      starts_with(phrase.subspan(you), "you can|you must|you need|you will|you should");
  return !runs_on && std::ranges::none_of(phrase, is_break) && !has_stray_verb(phrase.subspan(1)) &&
         std::ranges::any_of(phrase.subspan(1), &Token::can_be_noun);
}

}  // namespace goldsmith::generator::english
