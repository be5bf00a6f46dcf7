// "In 1685, Louis XIV revoked the Edict of Nantes."
#include <fmt/core.h>

#include "base/hash.h"
#include "generator/builtin/patterns.h"
#include "generator/english/quantity.h"

namespace goldsmith::generator {
namespace {

using namespace english;

// "in 1685", "in May 1685" or "on May 5, 1685" at the start of the phrase; empty if there is none.
Phrase date_at(Phrase phrase) {
  if (phrase.empty() || !phrase[0].is("in on")) return {};
  for (std::size_t i = 1; i < std::min<std::size_t>(phrase.size(), 5); ++i) {
    if (is_year(phrase[i])) {
      const bool is_range =
          i + 1 < phrase.size() && (phrase[i + 1].is("or to - –") || phrase[i + 1].is("bc bce") ||
                                    (i + 2 < phrase.size() && is_year(phrase[i + 2])));
      return is_range ? Phrase{} : phrase.first(i + 1);
    }
    if (!is_month(phrase[i]) && !phrase[i].number && phrase[i].lower != ",") break;
  }
  return {};
}

// With another verb in between, the date might belong to that one.
bool has_other_verb(Phrase phrase) {
  return std::ranges::any_of(phrase, [](const Token& token) {
    return token.is(Class::relative) || token.is(Class::subordinator) ||
           token.is(Class::auxiliary) || token.is("after before until , and") ||
           (token.is_plain() && (token.word->participle || token.word->gerund) &&
            !token.word->adjective && !token.word->base);
  });
}

// The predicate up to its first adjunct, if that much already has a name in it to tell the event
// by.
std::optional<Phrase> named_part(Phrase rest) {
  for (std::size_t end = 1; end < std::min<std::size_t>(rest.size(), 10); ++end) {
    const bool is_purpose = rest[end].lower == "to" && end + 1 < rest.size() &&
                            rest[end + 1].is_plain() && rest[end + 1].word->mostly_verb;
    if (rest[end - 1].name &&
        (is_purpose || rest[end].is("with under during through for from by on after when ,"))) {
      const bool is_in_list = rest[end].lower == "," && end + 1 < rest.size() && rest[end + 1].name;
      if (is_in_list || has_other_verb(rest.first(end))) break;
      return rest.first(end);
    }
  }
  return std::nullopt;
}

void ask_for_finer_date(const Clause& clause, Phrase what, Phrase date, std::string_view near,
                        Site& site) {
  static const text::Regex kMonth(
      R"(\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:uary|ruary|ch|il|e|y|ust|tember|ober|ember)?\b|\d{4}-\d\d)");
  if (date.size() != 2) return;
  site.ask_in_vain(fmt::format("in which month of {} {}", date[1].text, inverted(clause, what)),
                   near, {date[1].text, &kMonth, "in which month"});
}

}  // namespace

void draft_event(const Sentence& sentence, Site& site) {
  // The comma after a leading date is often left out.
  Phrase date = date_at(sentence.tokens);
  Phrase main = date.empty() ? sentence.main : Phrase(sentence.tokens).subspan(date.size());
  skip(main, ",");
  if (starts_with(main, "during|after|following|under|at"))
    main = main.subspan(std::min(find(main, ",") + 1, main.size()));
  const std::optional<Clause> clause = parse_clause(main);
  if (!clause || !clause->is_past() || clause->negation != nullptr || clause->verb == nullptr ||
      clause->has_auxiliary("had") || clause->verb->lower == "had" ||
      clause->has_verb(
          "say write state note remain continue report estimate argue claim see reveal")) {
    return;
  }
  std::optional<Phrase> what = core_of(clause->rest);
  if (!what || has_other_verb(*what)) what = named_part(clause->rest);
  for (std::size_t i = 0; date.empty() && i < clause->rest.size(); ++i) {
    date = date_at(clause->rest.subspan(i));
    if (!date.empty() && starts_with(clause->rest.subspan(i + date.size()), "as|to be|into") &&
        i == 0)
      return;
    if (!date.empty())
      what = has_other_verb(clause->rest.first(i)) ? std::nullopt : core_of(clause->rest.first(i));
  }
  if (date.empty() || !what || !is_whole(*clause, *what) ||
      !(has_name(clause->subject) || has_name(*what)) || has_ing_verb(*what) ||
      std::ranges::any_of(*what, is_year) || std::ranges::any_of(clause->subject, is_year) ||
      clause->subject[0].is("a an some many several")) {
    return;
  }
  const Token& year = date.back();
  const std::string rival = rival_year(year.text, stable_hash(sentence.text));
  const std::string action = inverted(*clause, *what);
  const bool asked =
      site.ask(sentence, {.question = "when " + action,
                          .answer = capitalised(std::string(source_of(date))) + ".",
                          .quality = has_name(*what) || what->empty() ? 0.9 : 0.75,
                          .claim = Claim{year.source, rival},
                          .false_question = fmt::format("why {} in {}", action, rival),
                          .verb = clause->passive ? "" : clause->verb->word->verb,
                          .event = stated(*clause, *what)});
  if (asked) ask_for_finer_date(*clause, *what, date, sentence.text, site);
}

}  // namespace goldsmith::generator
