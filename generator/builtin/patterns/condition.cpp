// "If you lose your badge, tell security." and "If a hook fails, the release will fail."
#include "generator/builtin/patterns.h"

namespace goldsmith::generator {

using namespace english;

void draft_condition(const Sentence& sentence, Site& site) {
  Phrase condition = sentence.intro;
  if (!skip(condition, "if") || condition.size() < 4 || condition.size() > 14) return;
  const std::optional<Clause> premise = parse_clause(condition);
  // A wish is a purpose, which has its own pattern.
  if (!premise || !is_whole(*premise, premise->rest) || premise->has_verb("want wish like prefer choose decide") ||
      (premise->auxiliary != nullptr && premise->auxiliary->is("do does") && premise->negation == nullptr) ||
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
  } else if (is_duty || (is_imperative(order) && !order[0].is("note remember consider think keep"))) {
    site.ask(sentence, {.question = "what should I do if " + say(condition), .quality = 0.8});
  } else if (result != nullptr && result->verb != nullptr && !premise->has_verb("need") &&
             !result->has_verb("need want have recommend mean") && !result->is_past() &&
             (result->has_auxiliary("will") || (result->passive && result->has_auxiliary("is are")))) {
    site.ask(sentence, {.question = "what happens if " + say(condition), .quality = 0.75});
  }
}

}  // namespace goldsmith::generator
