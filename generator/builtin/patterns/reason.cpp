// "Passwords expire because ...".
#include "generator/builtin/patterns.h"

namespace goldsmith::generator {

using namespace english;

void draft_reason(const Sentence& sentence, Site& site) {
  if (!sentence.clause || sentence.clause->has_auxiliary("may might could would")) return;
  const Clause& clause = *sentence.clause;
  const std::optional<Phrase> core = core_of(clause.rest);
  if (!core || !is_whole(clause, *core) || has(*core, "that which who if when not")) return;
  Phrase after = clause.rest.subspan(core->size());
  skip(after, ",");
  const bool reason_leads = starts_with(sentence.intro, "because|due to") && after.empty() &&
                            !has(sentence.intro, "this these that it");
  const bool reason_follows = sentence.intro.empty() && starts_with(after, "because") && after.size() > 4;
  if (!reason_leads && !reason_follows) return;
  site.ask(sentence, {.question = "why " + inverted(clause, *core), .quality = 0.8,
                      .verb = clause.passive || clause.verb == nullptr ? "" : clause.verb->word->verb});
}

}  // namespace goldsmith::generator
