// Steps right under a heading that names a task.
#include "generator/builtin/patterns.h"
#include "text/segment.h"

namespace goldsmith::generator {

using namespace english;

void draft_from_headed_list(Site& site) {
  if (site.at == 0 || site.blocks[site.at - 1].kind != BlockKind::heading) return;
  const std::string_view heading = bare_heading(site.blocks[site.at - 1].text);
  const std::span<const Block> list = site.list_from(site.at);
  if (list.empty() || text::is_question(heading)) return;
  Fact fact{.kind = Kind::list,
            .answer = std::string(text_of(list)),
            .quotes = {text_of(list)},
            .quality = 0.85};
  if (site.setting == nullptr) {
    // The heading is all that we can ask with, so it has to be a long one.
    fact.question = std::string(heading) + "?";
    if (text::words(heading).size() >= 4) site.keep(std::move(fact));
    return;
  }

  const std::string label = site.setting->within_sentence(heading);
  std::vector<Token> tokens = tokenise(label);
  const std::vector<Token> first_step = tokenise(list[0].text);
  if (list[0].kind != BlockKind::step || tokens.size() < 2 || !is_imperative(first_step)) return;
  if (tokens[0].word->gerund) {
    tokens[0].text = tokens[0].lower = tokens[0].word->verb;
    tokens[0].word = &look_up(tokens[0].lower);
  }
  Phrase task = tokens;
  if (!skip(task, "how to|to") && !is_imperative(task)) return;
  if (!is_task(task)) return;
  fact.question = "what are the steps to " + say(task);
  fact.verb = task[0].lower;
  if (site.ask(std::move(fact))) draft_unsaid_about_task(task, text_of(list), site);
}

}  // namespace goldsmith::generator
