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
    Relation{"elect choose influence inspire operate own control", "by", true},
    Relation{"attribute", "to", true},
    Relation{"know", "for", true},
    Relation{"belong", "to", false},
    Relation{"serve", "as", false},
    Relation{"depend rely", "on", false},
    Relation{"consist", "of", false},
    Relation{"derive originate", "from", false},
    Relation{"stand", "for", false},
    Relation{"result", "in", false},
    Relation{"lead", "to", false},
};

}  // namespace

void draft_relation(const Sentence& sentence, Site& site) {
  if (!sentence.clause || sentence.clause->negation != nullptr ||
      sentence.clause->rest.size() < 3 || sentence.clause->is_about_you() ||
      has(sentence.main, "also")) {
    return;
  }
  const Clause& clause = *sentence.clause;
  if (clause.is_past() && clause.has_verb("depend rely serve")) return;
  if (clause.auxiliary != nullptr && !clause.has_auxiliary("is are was were")) return;
  const bool is_duty = clause.is_copula() && starts_with(clause.rest, "responsible for");
  const bool is_related = std::ranges::any_of(kRelations, [&](const Relation& relation) {
    return clause.has_verb(relation.verbs) && clause.rest[0].is(relation.prepositions) &&
           clause.passive == relation.passive;
  });
  // "Was designed to link the two networks" gives a purpose, if a verb follows.
  const bool has_purpose =
      clause.passive &&
      clause.has_verb("design create establish develop build found introduce form") &&
      clause.rest[0].lower == "to" && clause.rest[1].is_plain() && clause.rest[1].word->base &&
      !clause.rest[1].is("work be run");
  const bool is_named =
      has_name(clause.subject) || has_code(clause.subject) ||
      (clause.subject[0].lower != "the" && site.setting->is_subject(say(clause.subject)));
  if ((!is_duty && !is_related && !has_purpose) || !is_named) return;
  const std::string opener = clause.has_verb("elect choose operate own succeed") ? "who " : "what ";
  const std::string question =
      opener + inverted(clause, clause.rest.first(is_duty ? 2 : 1)) + (has_purpose ? " do" : "");
  site.ask(sentence, {.question = sentence.introduced(question), .quality = 0.75});
}

}  // namespace goldsmith::generator
