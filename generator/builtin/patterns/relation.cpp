// A verb whose preposition asks for one thing: "is based on", "consists of", "was replaced by".
#include <array>

#include "generator/builtin/patterns.h"

namespace goldsmith::generator {
namespace {

using namespace english;

struct Relation {
  std::string_view verbs;
  std::string_view prepositions;
  bool passive;
};
constexpr std::array kRelations{
    Relation{"base", "on", true},
    Relation{"derive", "from", true},
    Relation{"name", "after", true},
    Relation{"divide split", "into", true},
    Relation{"compose", "of", true},
    Relation{"replace succeed supersede cause determine govern fund", "by", true},
    Relation{"consist", "of", false},
    Relation{"derive originate", "from", false},
    Relation{"stand", "for", false},
    Relation{"result", "in", false},
    Relation{"lead", "to", false},
};

}  // namespace

void draft_relation(const Sentence& sentence, Site& site) {
  if (!sentence.clause || sentence.clause->negation != nullptr || sentence.clause->rest.size() < 3 ||
      sentence.clause->is_about_you() || has(sentence.main, "also")) {
    return;
  }
  const Clause& clause = *sentence.clause;
  if (clause.auxiliary != nullptr && !clause.has_auxiliary("is are was were")) return;
  const bool is_duty = clause.is_copula() && starts_with(clause.rest, "responsible for");
  const bool is_related = std::ranges::any_of(kRelations, [&](const Relation& relation) {
    return clause.has_verb(relation.verbs) && clause.rest[0].is(relation.prepositions) && clause.passive == relation.passive;
  });
  const bool is_named = has_name(clause.subject) || has_code(clause.subject) ||
                        (clause.subject[0].lower != "the" && site.setting->is_subject(say(clause.subject)));
  if ((!is_duty && !is_related) || !is_named) return;
  site.ask(sentence, {.question = sentence.introduced("what " + inverted(clause, clause.rest.first(is_duty ? 2 : 1))),
                      .quality = 0.75});
}

}  // namespace goldsmith::generator
