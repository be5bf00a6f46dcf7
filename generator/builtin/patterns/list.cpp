// A list, asked for by its lead-in or by the sentence that holds it.
#include "generator/builtin/patterns.h"

namespace goldsmith::generator {
namespace {

using namespace english;

// A plural that says what the items are. "Things" and "steps" say nothing.
bool names_items(Phrase phrase) {
  return phrase.size() <= 6 && is_noun_phrase(phrase) && phrase[0].is(Class::open) &&
         head_of(phrase).word->plural &&
         !head_of(phrase).is(
             "things items steps points ones links resources examples ways tips notes sections "
             "pages chapters documents articles");
}

std::string question_for(const Sentence& sentence) {
  Phrase main = sentence.main;
  if (skip(main, "there are") && main.size() > 3 && main[0].number &&
      is_noun_phrase(main.subspan(1))) {
    return "what are the " + say(main);
  }
  if (sentence.tokens.back().is("are include includes")) {
    const Phrase subject = sentence.main.first(sentence.main.size() - 1);
    const Token& verb = sentence.tokens.back();
    if (!is_noun_phrase(subject) || subject[0].is("some you") || subject.size() < 2) return "";
    return verb.lower == "includes" ? "what does " + say(subject) + " include"
                                    : "what are " + say(subject);
  }
  if (!sentence.clause || sentence.clause->negation != nullptr) return "";
  const Clause& clause = *sentence.clause;
  Phrase subject = clause.subject;
  if (skip(subject, "the following|these")) {
    const auto core = core_of(clause.rest);
    if (!names_items(subject) || !core || core->size() < clause.rest.size()) return "";
    return "which " +
           say(sentence.main.last(sentence.main.size() - (clause.subject.size() - subject.size())));
  }
  for (std::size_t at = 0; at < std::min<std::size_t>(clause.rest.size(), 5); ++at) {
    Phrase items = clause.rest.subspan(at);
    const bool is_counted = items[0].number && is_letter(items[0].text[0]);
    if (is_counted) items = items.subspan(1);
    if (!is_counted && !skip(items, "the following|these")) continue;
    const Phrase before = clause.rest.first(at);
    if (!names_items(items) || clause.is_copula() || has(before, ", of and") ||
        (at > 0 && before.back().is(Class::determiner)))
      break;
    if (at > 0 && before.back().is("in under for at")) {
      return before.back().lower + " which " + say(items) + " " +
             inverted(clause, before.first(at - 1));
    }
    return "which " + say(items) + " " + inverted(clause, before);
  }
  return "";
}

// "The kit includes a laptop, a dock and a headset."
void draft_inline_list(const Sentence& sentence, const Clause& clause, Site& site) {
  Phrase items = clause.rest;
  const bool is_made_of = clause.has_verb("consist compose") && skip(items, "of");
  if (!is_made_of && (clause.passive || !clause.has_verb("include comprise contain"))) return;
  const std::size_t last = find(items, "and");
  const auto commas = std::ranges::count(items.first(last), ",", &Token::lower);
  if (commas < 2 || last + 7 < items.size() || last > 5 * static_cast<std::size_t>(commas + 1) ||
      has(items, "which that such including etc more other others") || clause.negation != nullptr ||
      has(sentence.main, "also") || clause.has_auxiliary("may can might could")) {
    return;
  }
  site.ask(sentence, {.kind = Kind::list,
                      .question = sentence.introduced(
                          "what " + inverted(clause, clause.rest.first(is_made_of ? 1 : 0))),
                      .quality = 0.75});
}

}  // namespace

void draft_list(const Sentence& sentence, Site& site) {
  if (!sentence.text.ends_with(':')) {
    if (sentence.clause) draft_inline_list(sentence, *sentence.clause, site);
    return;
  }
  if (site.list_from(site.at + 1).empty() || has(sentence.tokens, "also additional some")) return;
  const std::string question = question_for(sentence);
  if (question.empty()) return;
  site.ask(sentence,
           {.kind = Kind::list, .question = sentence.introduced(question), .quality = 0.85});
}

}  // namespace goldsmith::generator
