// "A chart is a collection of files that ...", "Telework means ...".
#include "generator/builtin/patterns.h"

namespace goldsmith::generator {
namespace {

using namespace english;

// With these, "X is a ..." passes judgement on X rather than saying what it is.
constexpr std::string_view kOpinions =
    "good great bad best better important useful key major big excellent essential critical common "
    "nice easy hard difficult very really bit lot little few example part matter result must only "
    "most more least first last second third one same exception problem issue challenge reason "
    "case choice idea opportunity concern priority requirement responsibility subject source "
    "default main primary preferred recommended wonderful valuable convenient handy place bad new "
    "subclass subclasses maximum powerful professional extension trademark wrapper member "
    "influence player feature site home scene complex complicated vital "
    "crucial significant popular frequent different work";

// The words that say what the thing is, up to any aside, if they are enough to tell it from others.
std::string description_of(Phrase meaning) {
  const auto core = core_of(meaning);
  if (!core || text::term_set(say(*core), "en").size() < 3 || has(*core, "or who type kind"))
    return "";
  return "the " + say(core->subspan(1));
}

}  // namespace

void draft_definition(const Sentence& sentence, Site& site) {
  if (!sentence.clause || sentence.clause->negation != nullptr || !sentence.intro.empty()) return;
  const Clause& clause = *sentence.clause;
  Phrase term = clause.subject;
  const bool is_generic = skip(term, "a|an");
  const bool is_definite = skip(term, "the term|the");
  if (term.empty() || term.size() > 5 || !term[0].is(Class::open) || term[0].number ||
      has(term, "and or for in on with") || clause.rest.size() < 5 ||
      sentence.text.ends_with(':') ||
      has(sentence.main.first(sentence.main.size() - clause.rest.size()), "also")) {
    return;
  }
  const bool is_named = term.back().name || has_code(term);
  const bool is_subject = site.setting->is_subject(say(term));
  const bool opens_paragraph = &sentence == site.sentences.data();
  // "X is a ..." defines X only where X is being introduced. A well-known name is only described.
  const bool is_new_name =
      term.back().name && (!term.back().word->known || term.size() > 1 || opens_paragraph);
  if (!is_subject && !is_new_name && !(opens_paragraph && (has_code(term) || is_generic))) return;

  Phrase meaning = clause.rest;
  if ((clause.has_verb("refer") && clause.auxiliary == nullptr && !clause.is_past() &&
       opens_paragraph && !is_definite && skip(meaning, "to")) ||
      (clause.has_verb("define") && clause.passive && skip(meaning, "as")) ||
      (clause.has_verb("mean") && clause.auxiliary == nullptr && is_subject &&
       !starts_with(meaning, "that|you"))) {
    site.ask(sentence,
             {.question = "what is meant by " + say(term), .quality = 0.9, .term = say(term)});
    return;
  }
  if (!clause.is_copula() || (is_definite && !is_named) || has(meaning.first(4), kOpinions) ||
      head_of(meaning).is(kOpinions) || has(term, "of") || starts_with(meaning, "the way"))
    return;
  const bool is_plural = clause.auxiliary->is("are were");
  const bool opens_with_noun =
      meaning[0].is("a an") || (meaning[0].lower == "the" && (is_subject || has_code(term))) ||
      (is_plural && is_subject && meaning[0].is_plain() && meaning[0].word->plural);
  // Without an article, a lone common noun is more likely a field's name than a term.
  if (!is_named && !is_generic && !is_plural && term.size() == 1 && meaning[0].lower == "the")
    return;
  if (!opens_with_noun || (clause.is_past() && !is_named)) return;

  const bool is_person = term.back().name && !is_generic &&
                         (head_of(meaning).is("people") || has(meaning.first(5), "who") ||
                          (clause.is_past() && !is_definite && head_of(meaning).word->person));
  if (is_subject && term.back().name && !is_definite && !is_generic && !clause.is_past() &&
      !site.setting->is_technical()) {
    draft_unsaid_about_product(term, head_of(meaning), sentence.text, site);
  }
  site.ask(
      sentence,
      {.question = (is_person ? "who " : "what ") + inverted(clause, {}),
       .quality = is_subject ? 0.9 : 0.7,
       .term = say(clause.subject),
       .description = is_named && !is_plural && opens_paragraph ? description_of(meaning) : ""});
}

}  // namespace goldsmith::generator
