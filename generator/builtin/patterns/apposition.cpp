// "Robert Dinwiddie, the governor of Virginia, ordered ..."
#include "generator/builtin/patterns.h"

namespace goldsmith::generator {

using namespace english;

void draft_apposition(const Sentence& sentence, Site& site) {
  const Phrase tokens = sentence.tokens;
  for (std::size_t comma = find(tokens, ","); comma < tokens.size();
       comma = find(tokens, ",", comma + 1)) {
    std::size_t start = comma;
    while (start > 0 && (tokens[start - 1].name || tokens[start - 1].is("de von van"))) --start;
    const Phrase name = tokens.subspan(start, comma - start);
    const std::size_t end = find(tokens, ",", comma + 1);
    const Phrase role = tokens.subspan(comma + 1, end - comma - 1);
    // After a preposition of place or "of", the role may belong to an earlier noun. In a list, what
    // follows the comma is somebody else.
    const bool stands_free =
        start == 0 || tokens[start - 1].is("by , with under when") || tokens[start - 1].word->past;
    const bool is_in_list = end + 1 < tokens.size() && tokens[end + 1].is("and or the a");
    if (name.size() < 2 || name.size() > 4 || !name[0].name || !stands_free || is_in_list ||
        role.size() < 3 || role.size() > 9 || !role[0].is("a an the") || !is_noun_phrase(role) ||
        has(role, "and") || !head_of(role).word->person || head_of(role).word->plural ||
        (!has_name(role) && role.size() < 4)) {
      continue;
    }
    const bool is_past = std::ranges::any_of(tokens, [](const Token& t) {
      return t.is("was were had") || (t.word->past && t.word->mostly_verb);
    });
    site.ask(sentence, {.question = (is_past ? "who was " : "who is ") + say(name),
                        .answer = capitalised(say(role)) + ".",
                        .quality = 0.85,
                        .term = say(name),
                        .description = role[0].lower == "the" ? say(role) : ""});
  }
}

}  // namespace goldsmith::generator
