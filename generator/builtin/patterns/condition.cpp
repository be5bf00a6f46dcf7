// "If you lose your badge, tell security." and "If a hook fails, the release will fail."
#include "generator/builtin/patterns.h"

namespace goldsmith::generator {

using namespace english;

namespace {

// Advice after any other condition serves a goal that only the passage states.
bool is_trouble(Phrase condition, const Clause& premise) {
  return premise.negation != nullptr ||
         premise.has_verb(
             "lose forget miss fail encounter suspect discover notice break expire exceed steal "
             "damage lock deny reject compromise experience witness disagree need receive") ||
         has(condition,
             "question questions problem problems trouble issue issues error errors sick ill "
             "unable missing concerns wrong incorrect late");
}

// A program raises one error, so another error's name contradicts it.
std::optional<Claim> raised_error(Phrase result) {
  static const text::Regex kError(R"(^`?([A-Z]\w+Error)`?$)");
  if (!has(result, "raise raised raises") || has(result, "or")) return std::nullopt;
  for (const Token& token : result) {
    if (const text::Match name = kError.find(token.source)) {
      return Claim{name[1], name[1] == "RuntimeError" ? "ValueError" : "RuntimeError"};
    }
  }
  return std::nullopt;
}

}  // namespace

void draft_condition(const Sentence& sentence, Site& site) {
  Phrase condition = sentence.intro;
  if (!skip(condition, "if") || condition.size() < 4 || condition.size() > 14 ||
      sentence.main.size() < 4)
    return;
  const std::optional<Clause> premise = parse_clause(condition);
  // A wish is a purpose, which has its own pattern.
  if (!premise || !is_whole(*premise, premise->rest) ||
      premise->has_verb("want wish like prefer choose decide") ||
      (premise->auxiliary != nullptr && premise->auxiliary->is("do does") &&
       premise->negation == nullptr) ||
      has(condition, "interested curious familiar sure unsure wondering")) {
    return;
  }
  const Clause* result = sentence.clause ? &*sentence.clause : nullptr;
  const bool is_duty = result != nullptr && result->is_about_you() && result->negation == nullptr &&
                       (result->has_auxiliary("must should") || result->has_verb("need"));
  Phrase order = sentence.main;
  skip(order, "please");
  if (is_imperative(order) && order[0].is("contact email ask")) {
    site.ask(sentence, {.question = "who should I contact if " + say(condition), .quality = 0.8});
  } else if (is_duty || is_imperative(order)) {
    if (order[0].is("note remember consider think keep") || !is_trouble(condition, *premise))
      return;
    site.ask(sentence, {.question = "what should I do if " + say(condition), .quality = 0.8});
  } else if (result != nullptr && result->verb != nullptr && !premise->has_verb("need") &&
             !result->has_verb("need want have recommend mean") && !result->is_past() &&
             (result->has_auxiliary("will") ||
              (result->passive && result->has_auxiliary("is are")))) {
    site.ask(sentence, {.question = "what happens if " + say(condition),
                        .quality = 0.75,
                        .claim = raised_error(sentence.main)});
  }
}

}  // namespace goldsmith::generator
