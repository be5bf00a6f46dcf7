// Who did it, where it is kept, and what else it is called.
#include "generator/builtin/patterns.h"
#include "generator/english/quantity.h"

namespace goldsmith::generator {

using namespace english;

namespace {

void ask_who(const Sentence& sentence, const Clause& clause, Site& site) {
  constexpr std::string_view kDeedsOfPeople =
      "found lead command design develop build write invent appoint rule elect establish chair "
      "head "
      "approve manage maintain administer sign coin propose commission sponsor oversee review";
  Phrase agent = clause.rest;
  if (!clause.has_verb(kDeedsOfPeople) || !skip(agent, "by") || agent.empty()) return;
  const auto core = core_of(agent);
  if (!core || core->empty() || (*core)[0].word->gerund || has_code(*core)) return;
  if ((!head_of(*core).name && !head_of(*core).word->person) ||
      head_of(*core).is("charter act law decree treaty"))
    return;
  const std::string question = clause.has_auxiliary("was were") && clause.verb->word->past
                                   ? "who " + clause.verb->lower + " " + say(clause.subject)
                                   : "who " + inverted(clause, {}) + " by";
  site.ask(sentence, {.question = sentence.introduced(question), .quality = 0.8});
}

void ask_where(const Sentence& sentence, const Clause& clause, Site& site) {
  Phrase place = clause.rest;
  if (!clause.has_verb("store locate keep save situate headquarter bury bear sign fight found "
                       "build hold establish") ||
      !skip(place, "in|at|under"))
    return;
  const auto core = core_of(place);
  if (!core || !(has_name(*core) || has_code(*core)) ||
      std::ranges::any_of(*core, [](auto& t) { return is_year(t) || is_month(t); }))
    return;
  site.ask(sentence,
           {.question = sentence.introduced("where " + inverted(clause, {})), .quality = 0.85});
}

void ask_other_name(const Sentence& sentence, const Clause& clause, Site& site) {
  Phrase name = clause.rest;
  const bool is_naming =
      clause.has_verb("call") || (clause.has_verb("know refer") && skip(name, "as|to as"));
  if (!is_naming || name.empty() ||
      !has(sentence.main.first(sentence.main.size() - clause.rest.size()),
           "also sometimes often commonly") ||
      name[0].is(Class::preposition) || name[0].is(Class::subordinator) ||
      has_code(clause.subject)) {
    return;
  }
  site.ask(sentence,
           {.question = sentence.introduced("what is another name for " + say(clause.subject)),
            .quality = 0.8});
}

// "Paul Baran developed the concept of Distributed Adaptive Message Block Switching."
void ask_who_did(const Sentence& sentence, const Clause& clause, Site& site) {
  const Phrase doer = clause.subject;
  const auto deed = core_of(clause.rest);
  if (clause.auxiliary != nullptr || !clause.is_past() || !deed || deed->size() < 2 ||
      !has_name(*deed) || !doer.back().name || doer[0].is(Class::determiner) ||
      (doer.size() == 1 && doer[0].word->known) || (*deed)[0].is(Class::preposition) ||
      has(*deed, "his her their its that") || std::ranges::any_of(*deed, is_year) ||
      has_ing_verb(*deed) ||
      !clause.has_verb(
          "found lead command design develop build write invent appoint establish sign coin "
          "propose defeat capture conquer marry succeed commission introduce create publish "
          "order send issue revoke abolish negotiate invade name rule attack seize replace "
          "dispatch organize organise launch impose declare grant acquire annex convert")) {
    return;
  }
  site.ask(sentence,
           {.question = sentence.introduced("who " + say(clause.verbs) + " " + say(*deed)),
            .quality = 0.75});
}

}  // namespace

void draft_agent(const Sentence& sentence, Site& site) {
  if (sentence.clause && !site.setting->is_technical())
    ask_who_did(sentence, *sentence.clause, site);
  if (!sentence.clause || !sentence.clause->passive || sentence.clause->negation != nullptr ||
      sentence.clause->is_about_you() || !sentence.clause->has_auxiliary("is are was were must")) {
    return;
  }
  ask_who(sentence, *sentence.clause, site);
  ask_where(sentence, *sentence.clause, site);
  ask_other_name(sentence, *sentence.clause, site);
}

}  // namespace goldsmith::generator
