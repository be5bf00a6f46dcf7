// How to do something: "To renew a permit, fill in form 12." and its other word orders.
#include "generator/builtin/patterns.h"

namespace goldsmith::generator {
namespace {

using namespace english;

bool gives_means(const Sentence& sentence) {
  if (is_imperative(sentence.main)) return true;
  if (!sentence.clause || !sentence.clause->is_about_you() || sentence.clause->negation != nullptr)
    return false;
  const Clause& clause = *sentence.clause;
  if (clause.verb == nullptr || clause.passive ||
      has(sentence.main.first(std::min<std::size_t>(4, sentence.main.size())), "also"))
    return false;
  // What one "must" do may be only a precondition, unless it is plainly the means.
  constexpr std::string_view kMeans =
      "run set use add pass submit email send call specify enable request complete fill contact "
      "apply edit define";
  const bool needs_to =
      clause.has_verb("need") && clause.rest.size() > 1 && clause.rest[0].lower == "to";
  return clause.has_auxiliary("can may") ||
         (clause.has_auxiliary("must should") && clause.has_verb(kMeans)) ||
         (needs_to && clause.rest[1].is(kMeans));
}

// The task that the sentence says how to do; empty if there is none.
Phrase task_of(const Sentence& sentence) {
  Phrase task = sentence.intro;
  if (skip(task,
           "to|in order to|if you want to|if you need to|if you wish to|if you would like to")) {
    return gives_means(sentence) ? task : Phrase{};
  }
  if (!sentence.intro.empty()) return {};
  Phrase main = sentence.main;
  if (sentence.text.ends_with(':') && skip(main, "to|follow these steps to")) return main;

  if (skip(main, "use|you can use|run|you can run")) {
    const std::size_t to = find(main, "to");
    if (to == main.size() || to > 6 || has(main.first(to), "specified given") ||
        !is_noun_phrase(main.first(to)) ||
        !(has_code(main.first(to)) || has_name(main.first(to)))) {
      return {};
    }
    return core_of(main.subspan(to + 1)).value_or(Phrase{});
  }
  if (!skip(main, "you can|you may")) return {};
  for (std::size_t i = 2; i + 1 < main.size(); ++i) {
    const bool by_doing = main[i].lower == "by" && main[i + 1].word->gerund;
    const bool with_tool =
        main[i].is("using with via") &&
        has_code(main.subspan(i + 1).first(std::min<std::size_t>(2, main.size() - i - 1)));
    if (by_doing || with_tool) return main[0].lower == "use" ? Phrase{} : main.first(i);
  }
  return {};
}

// "Anonymous functions can be created with the `lambda` keyword."
void ask_how_it_is_done(const Sentence& sentence, const Clause& clause, Site& site) {
  const Phrase means = clause.rest;
  if (!clause.passive || !clause.has_auxiliary("can may") || clause.negation != nullptr ||
      means.size() < 2 || clause.has_verb("use do achieve accomplish combine see solve fix") ||
      has(sentence.main, "also")) {
    return;
  }
  const bool by_doing = means[0].lower == "by" && means[1].word->gerund;
  const bool with_tool = means[0].is("with using via through") &&
                         has_code(means.first(std::min<std::size_t>(3, means.size())));
  if (!by_doing && !with_tool) return;
  site.ask(sentence, {.question = sentence.introduced("how can" + inverted(clause, {}).substr(3)),
                      .quality = 0.85});
}

}  // namespace

void draft_purpose(const Sentence& sentence, Site& site) {
  if (sentence.clause) ask_how_it_is_done(sentence, *sentence.clause, site);
  const Phrase task = task_of(sentence);
  if (!is_task(task)) return;
  const bool has_steps = sentence.text.ends_with(':') && site.at + 1 < site.blocks.size() &&
                         site.blocks[site.at + 1].kind == BlockKind::step;
  // "First" or "then" shows more steps than the sentence gives.
  const bool goes_on = &sentence != &site.sentences.back() &&
                       starts_with((&sentence + 1)->tokens, "then|next|after|once|second");
  if (!has_steps && (goes_on || has(sentence.main, "first start begin"))) return;
  const bool asked = site.ask(
      sentence, {.kind = has_steps ? Kind::list : Kind::factual,
                 .question = (has_steps ? "what are the steps to " : "how do I ") + say(task),
                 .quality = 0.9,
                 .verb = task[0].lower});
  if (asked) draft_unsaid_about_task(task, sentence.text, site);
}

}  // namespace goldsmith::generator
