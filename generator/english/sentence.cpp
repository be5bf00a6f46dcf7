#include "generator/english/sentence.h"

namespace goldsmith::generator::english {
namespace {

constexpr std::string_view kLinks =
    "however ,|also ,|additionally ,|in addition ,|furthermore ,|moreover ,|finally ,|therefore ,|"
    "thus ,|similarly ,|likewise ,|in fact ,|in particular ,|in other words ,|in practice ,|of "
    "course ,|nevertheless ,|consequently ,|"
    "as a result ,|lastly ,|unfortunately ,|fortunately ,|eventually ,|subsequently ,|meanwhile "
    ",|later ,|but|and";
constexpr std::string_view kAsides =
    "note that|please note that|note :|note ,|please note :|important :|tip :|warning :|"
    "remember that|remember ,|keep in mind that|be aware that|in general ,|generally ,|currently ,";

// The comma that closes the intro. One inside a date, as in "May 5, 1971", does not.
std::size_t intro_end(Phrase phrase) {
  std::size_t comma = find(phrase, ",");
  if (comma + 1 < phrase.size() && phrase[comma - 1].number && phrase[comma + 1].number) {
    comma = find(phrase, ",", comma + 1);
  }
  return comma;
}

}  // namespace

Sentence::Sentence(std::string_view source, std::string_view surroundings)
    : text(source), tokens(tokenise(source, surroundings)), main(tokens) {
  const bool is_numbered = main.size() > 1 && main[0].number && contains(main[0].text, ".") &&
                           is_upper(main[1].source[0]);
  if (is_numbered) main = main.subspan(1);  // A clause of a contract: "5.2 Fees are ...".
  objects = starts_with(main, "however|but|nevertheless");
  follows_on = skip(main, kLinks);
  skip(main, kAsides);
  if (main.empty()) return;
  if (main.size() < tokens.size()) {
    text = {main[0].source.begin(), source.end()};
    tokens = tokenise(text, surroundings);
    main = tokens;
  }
  if (main[0].is(Class::preposition) || main[0].is(Class::subordinator)) {
    const std::size_t comma = intro_end(main);
    if (comma + 1 >= main.size()) return;
    // A concession does not limit the claim, so a question can do without it.
    if (!main[0].is("although though while whereas despite")) intro = main.first(comma);
    main = main.subspan(comma + 1);
    skip(main, "then");
  }
  clause = parse_clause(main);
}

std::string Sentence::as_answer() const {
  const bool keeps_case = !tokens.empty() && (tokens[0].code || tokens[0].name);
  return keeps_case ? std::string(text) : capitalised(std::string(text));
}

std::string Sentence::introduced(const std::string& question) const {
  if (intro.empty()) return question;
  const bool limits = starts_with(
      intro, "if|when|for|in|on|during|after|before|by default|under|with|from|as of|within|at");
  return limits ? say(intro) + ", " + question : "";
}

}  // namespace goldsmith::generator::english
