// "Passwords expire because ...".
#include "generator/builtin/patterns.h"

namespace goldsmith::generator {

using namespace english;

void draft_reason(const Sentence& sentence, Site& site) {
  if (!sentence.clause || sentence.clause->has_auxiliary("may might could would")) return;
  const Clause& clause = *sentence.clause;
  const std::optional<Phrase> core = core_of(clause.rest);
  if (!core || !is_whole(clause, *core) || has(*core, "that which who if when not") ||
      (clause.is_about_you() && clause.negation == nullptr &&
       !clause.has_auxiliary("must should"))) {
    return;
  }
  Phrase after = clause.rest.subspan(core->size());
  skip(after, ",");
  const bool reason_leads = starts_with(sentence.intro, "because|due to") && after.empty() &&
                            !has(sentence.intro, "this these that it");
  const bool reason_follows =
      sentence.intro.empty() && after.size() > 4 &&
      (starts_with(after, "because") ||
       (starts_with(after, "due to|as a result of") && !has(*core, "to")) ||
       (clause.is_past() &&
        starts_with(after, "in order to|in response to|in an attempt to|in an effort to")));
  if ((!reason_leads && !reason_follows) || clause.subject[0].is("some many")) return;
  site.ask(sentence,
           {.question = "why " + inverted(clause, *core),
            .quality = 0.8,
            .verb = clause.passive || clause.verb == nullptr ? "" : clause.verb->word->verb});
}

}  // namespace goldsmith::generator
