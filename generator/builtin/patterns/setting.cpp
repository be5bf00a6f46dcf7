// A default, a limit or a price: "The default timeout is 5 minutes."
#include "base/hash.h"
#include "generator/builtin/patterns.h"
#include "generator/english/quantity.h"

namespace goldsmith::generator {

using namespace english;

std::optional<Claim> literal_claim(std::string_view value) {
  for (const auto& [one, other] :
       {std::pair{"true", "false"}, {"enabled", "disabled"}, {"on", "off"}}) {
    if (ascii_lower(value) != one && ascii_lower(value) != other) continue;
    const std::string opposite = ascii_lower(value) == one ? other : one;
    return Claim{value, is_upper(value[0]) ? capitalised(opposite) : opposite};
  }
  const Label label(value);
  if (label.tokens().size() != 1 || !label.tokens()[0].number || value == "1") return std::nullopt;
  return Claim{value, rival_number(value, stable_hash(value))};
}

void draft_setting(const Sentence& sentence, Site& site) {
  constexpr std::string_view kMeasures =
      "default maximum minimum limit cap fee rate price cost size length period deadline timeout "
      "threshold allowance budget capacity population interval quota window stipend charge";
  if (!sentence.clause || sentence.clause->negation != nullptr || sentence.text.ends_with(':'))
    return;
  const Clause& clause = *sentence.clause;
  const std::optional<Phrase> value = core_of(clause.rest);
  if (!value || value->empty()) return;

  const bool defaults =
      clause.has_verb("default") && clause.auxiliary == nullptr && (*value)[0].lower == "to";
  const bool is_measure = clause.is_copula() && has(clause.subject, kMeasures) &&
                          clause.subject[0].lower == "the" &&
                          text::term_set(say(clause.subject), "en").size() >= 2 &&
                          !starts_with(clause.subject, "the default value is|the default setting");
  if (!defaults && !is_measure) return;
  const Phrase stated = value->subspan(defaults ? 1 : 0);
  const std::optional<Quantity> quantity = sole_quantity(stated);
  const bool is_literal = stated.size() == 1 && (stated[0].code || stated[0].number);
  if (!is_literal && !(quantity && quantity->begin == 0)) return;
  if (clause.subject.size() == 3 && clause.subject[2].is("value setting size length limit") &&
      clause.subject[1].is("default maximum minimum")) {
    return;  // Of something that an earlier sentence named.
  }

  const std::string question =
      defaults ? "what " + inverted(clause, value->first(1)) : "what " + inverted(clause, {});
  Fact fact{.question = sentence.introduced(question), .quality = 0.95};
  const Token& token = quantity ? *quantity->number : stated[0];
  const std::string_view bare = trim(token.source, "`");
  // An aside may give the same amount again in other units.
  if (!contains(sentence.text, "(")) fact.claim = literal_claim(bare);
  if (fact.claim) {
    const std::string wrong = replace_all(say(*value), bare, fact.claim->rival);
    fact.false_question = sentence.introduced("why " + inverted(clause, {}) + " " + wrong);
  }
  site.ask(sentence, std::move(fact));
}

}  // namespace goldsmith::generator
