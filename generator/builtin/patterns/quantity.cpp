// How many, how much, how long, how soon and how often.
#include "generator/english/quantity.h"

#include "base/hash.h"
#include "generator/builtin/patterns.h"

namespace goldsmith::generator {
namespace {

using namespace english;

// A time after a preposition: "within 30 days", "every two weeks".
std::string ask_time(const Clause& clause, Phrase before, Phrase after) {
  if (starts_with(after, "in advance|before|prior to|ahead")) {
    if (!is_whole(clause, before)) return "";
    return "how far in advance " + inverted(clause, before);
  }
  if (before.empty())
    return clause.has_verb("take last") && after.empty() ? "how long " + inverted(clause, {}) : "";
  const Token& preposition = before.back();
  before = before.first(before.size() - 1);
  if (!before.empty() && before.back().lower == "once") before = before.first(before.size() - 1);
  const bool stays =
      clause.has_verb("keep retain store last hold serve") && preposition.lower == "for";
  if ((!is_whole(clause, before) && !stays) || has(before, "to that which who and or")) return "";
  const std::string action = inverted(clause, before);
  if (preposition.lower == "within") return "how soon " + action;
  if (preposition.lower == "every") return "how often " + action;
  if (preposition.lower == "after" && (after.empty() || after[0].lower == "of"))
    return "after how long " + action;
  const bool lasts =
      stays || before.empty() || before.back().is("valid good active available open");
  return preposition.lower == "for" && lasts ? "how long " + action : "";
}

// An amount that is the verb's object: "carry over 240 hours", "costs $5".
std::string ask_amount(const Clause& clause, const Quantity& quantity, Phrase before,
                       Phrase after) {
  if (clause.verb == nullptr || before.size() > 1 ||
      (before.size() == 1 && !before[0].is("over up out")))
    return "";
  if (clause.passive && !clause.has_verb("give grant allow allot charge pay")) return "";
  if (starts_with(after, "after|before|later|ago")) return "";
  std::string unit = say(quantity.unit);
  if (after.size() > 1 && after[0].lower == "of") {
    std::size_t end = 1;
    while (end < after.size() && after[end].is(Class::open)) ++end;
    if (!is_noun_phrase(after.subspan(1, end - 1))) return "";
    unit += " " + say(after.first(end));
    after = after.subspan(end);
  }
  if (!after.empty() && !after[0].is(Class::preposition) && !after[0].is("a each every")) return "";
  const std::string action = inverted(clause, before) + (after.empty() ? "" : " " + say(after));
  if (quantity.measure == Measure::money) {
    return clause.has_verb("cost pay spend charge receive claim reimburse earn get") && unit.empty()
               ? "how much " + action
               : "";
  }
  if (quantity.measure == Measure::size ||
      quantity.unit.back().is("things ways times reasons options"))
    return "";
  // "Has two modes" only announces what comes next.
  const bool is_figure = quantity.is_bounded || quantity.measure == Measure::time ||
                         is_digit(quantity.number->text[0]);
  return is_figure ? "how many " + unit + " " + action : "";
}

// "About 500 Huguenots settled in Virginia."
void ask_count_of_subject(const Sentence& sentence, Site& site) {
  const std::optional<Quantity> count =
      sole_quantity(sentence.main.first(std::min<std::size_t>(sentence.main.size(), 6)));
  if (!count || count->begin != 0 || count->measure != Measure::count || sentence.intro.size() > 4)
    return;
  const Phrase counted = sentence.main.subspan(count->end - count->unit.size());
  const std::optional<Clause> clause = parse_clause(counted);
  if (!clause || clause->negation != nullptr || clause->verb == nullptr) return;
  const std::optional<Phrase> rest = core_of(clause->rest);
  if (!rest || !is_whole(*clause, *rest) || !has_name(*rest)) return;
  site.ask(sentence,
           {.question = sentence.introduced("how many " + stated(*clause, *rest)),
            .quality = 0.8,
            .claim = Claim{count->number->source,
                           rival_number(count->number->source, stable_hash(sentence.text))}});
}

}  // namespace

void draft_quantity(const Sentence& sentence, Site& site) {
  ask_count_of_subject(sentence, site);
  if (!sentence.clause || sentence.clause->negation != nullptr || sentence.text.ends_with(':') ||
      sentence.clause->has_auxiliary("would could might")) {
    return;
  }
  const Clause& clause = *sentence.clause;
  const std::optional<Phrase> core = core_of(clause.rest);
  const std::optional<Quantity> quantity = core ? sole_quantity(*core) : std::nullopt;
  if (!core || !quantity) return;
  const Phrase before = core->first(quantity->begin);
  const Phrase after = core->subspan(quantity->end);

  std::string question;
  if (clause.passive && clause.has_verb("limit cap restrict") && before.size() == 1 &&
      !clause.is_about_you()) {
    question = "what is the limit on " + say(clause.subject);
  } else if (clause.verb == nullptr && before.empty() && starts_with(after, "long|old")) {
    question =
        "how many " + say(quantity->unit) + " " + after[0].lower + " " + inverted(clause, {});
  } else if (quantity->measure == Measure::time) {
    question = ask_time(clause, before, after);
  }
  if (question.empty() && !clause.has_verb("take last"))
    question = ask_amount(clause, *quantity, before, after);
  if (question.empty()) return;

  const Token& number = *quantity->number;
  const std::string rival = rival_number(number.source, stable_hash(sentence.text));
  Fact fact{.question = sentence.introduced(question),
            .quality = 0.95,
            .verb = clause.passive || clause.verb == nullptr ? "" : clause.verb->word->verb};
  // An aside may give the same amount again, as in "thirty (30) days".
  if (std::string_view(number.source.begin(), sentence.text.end()).find_first_of("(:") ==
          std::string_view::npos &&
      number.text != "1" && !starts_with(core->subspan(quantity->begin), "over|more than")) {
    fact.claim = Claim{number.source, rival};
    fact.false_question =
        sentence.introduced("why " + replace_all(inverted(clause, *core) + " ",
                                                 " " + number.text + " ", " " + rival + " "));
    if (!fact.false_question.empty()) fact.false_question.pop_back();
  }
  site.ask(sentence, std::move(fact));
}

}  // namespace goldsmith::generator
