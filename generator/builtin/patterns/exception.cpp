// A rule and its exception, in one sentence or in two.
#include "generator/builtin/patterns.h"
#include "generator/english/references.h"
#include "text/segment.h"

namespace goldsmith::generator {
namespace {

using namespace english;

bool is_exception_to(const Sentence& rule, const Sentence& next) {
  static const text::Regex kNamed(
      R"(^(?:The|One|An) (?:only |one |sole |main )?exceptions? (?:is|are|to this)|^Exceptions (?:are|include)|^This (?:rule |limit |requirement )?does(?: not|n.t) apply|\b(?:is|are) exempt\b)");
  static const text::Regex kTurn(R"(\b(?:if|when|unless)\b)");
  if (!text::ends_sentence(next.text) || points_elsewhere(next.tokens)) return false;
  if (kNamed.found_in(next.text)) return true;
  // "However" alone may only add a remark, so the two must be a firm rule and a case against it.
  const bool is_firm = rule.clause->has_auxiliary("must") || rule.clause->negation != nullptr;
  const bool turns = has(next.tokens, "not never") != (rule.clause->negation != nullptr);
  return is_firm && turns && next.objects && kTurn.found_in(next.text) &&
         text::count_shared(text::term_set(rule.text, "en"), text::term_set(next.text, "en")) >= 2;
}

}  // namespace

void draft_exception(const Sentence& sentence, Site& site) {
  if (!sentence.clause || !sentence.intro.empty() || sentence.clause->verb == nullptr ||
      sentence.clause->is_past() || sentence.clause->has_auxiliary("might could would"))
    return;
  const Clause& clause = *sentence.clause;
  const std::optional<Phrase> core = core_of(clause.rest);
  if (!core || !is_whole(clause, *core)) return;
  Phrase after = clause.rest.subspan(core->size());
  skip(after, ",");
  Fact fact{.kind = Kind::conditional, .quality = 0.85};

  const std::size_t only = find(*core, "only");
  if (starts_with(after, "unless|except when|except if|except for") && !has(*core, "if when any")) {
    if (clause.passive && clause.negation == nullptr && clause.has_auxiliary("is are"))
      return;  // Describes, and does not rule.
    const bool is_allowance =
        clause.negation != nullptr && clause.has_auxiliary("can may will is are do does");
    fact.question = is_allowance
                        ? "when " + inverted(affirmed(clause), *core)
                        : "is there an exception to the rule that " + stated(clause, *core);
    fact.answer = is_allowance ? "" : "Yes. ";
  } else if (only < core->size() && starts_with(core->subspan(only), "only if|only when") &&
             clause.negation == nullptr && is_whole(clause, core->first(only))) {
    fact.question = "under what condition " + inverted(clause, core->first(only));
  } else if (&sentence != &site.sentences.back() && after.empty() &&
             is_exception_to(sentence, *(&sentence + 1))) {
    const Sentence& exception = *(&sentence + 1);
    fact.question = "is there an exception to the rule that " + stated(clause, *core);
    fact.answer = "Yes. " + capitalised(std::string(spanning(sentence.text, exception.text)));
    fact.quotes = {exception.text};
  } else {
    return;
  }
  site.ask(sentence, std::move(fact));
}

}  // namespace goldsmith::generator
