// When a rule applies: "You must return your laptop before your last day."
#include "generator/builtin/patterns.h"

namespace goldsmith::generator {

using namespace english;

void draft_timing(const Sentence& sentence, Site& site) {
  if (!sentence.clause || !sentence.intro.empty() || sentence.text.ends_with(':')) return;
  const Clause& clause = *sentence.clause;
  const bool is_rule = clause.has_auxiliary("must should") ||
                       (clause.has_auxiliary("is are") && clause.passive) ||
                       (clause.has_auxiliary("may will") && has_name(clause.subject));
  if (!is_rule || clause.verb == nullptr || clause.negation != nullptr ||
      has(sentence.main, "also even only"))
    return;
  const std::size_t at = find(clause.rest, "when whenever before after if");
  const Phrase action = clause.rest.first(at);
  const auto core = core_of(action);
  // Past another verb, the time or the condition may belong to that one.
  if (clause.rest.size() < at + 4 ||
      clause.rest[at + 1].is("appropriate necessary needed possible required") || !core ||
      core->size() != at || at > 7 || !is_whole(clause, action) ||
      has(action, "to that which who whose and or whether what how as") ||
      clause.has_verb("check see ask know determine decide consider use")) {
    return;
  }
  site.ask(sentence, {.question = "when " + inverted(clause, action),
                      .quality = 0.75,
                      .verb = clause.passive ? "" : clause.verb->lower});
}

}  // namespace goldsmith::generator
