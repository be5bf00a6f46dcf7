#include "generator/english/lexicon.h"

#include <array>

#include "base/strings.h"
#include "generator/english/wordnet.h"

namespace goldsmith::generator::english {
namespace {

using wordnet::Part;

constexpr std::array<std::pair<Class, std::string_view>, 8> kClosedClasses{{
    {Class::determiner,
     "a an the this these those my your his her its our their each every any some all no another "
     "both either neither several many most such"},
    {Class::pronoun,
     "i me you he him she it we us they them there yourself itself themselves himself herself "
     "anyone everyone someone anybody everybody nobody something anything everything nothing none"},
    {Class::preposition,
     "of in on at to for from by with as into onto about than over under between among through "
     "throughout during without within against across along around behind beyond toward towards "
     "upon via per after before until like near inside outside despite including except up down "
     "out off"},
    {Class::conjunction, "and or but nor"},
    {Class::subordinator,
     "if when whenever unless because since although though while whereas whether once so"},
    {Class::relative, "that which who whom whose what where why how whatever whichever wherever"},
    {Class::auxiliary,
     "am is are was were do does did have has had can could may might must shall should will "
     "would"},
    {Class::negation, "not never"},
}};

// WordNet dates from 2006, and lacks verbs such as "uninstall" and "redeploy".
bool is_verb(std::string_view lemma) {
  if (wordnet::has(lemma, Part::verb)) return true;
  return lemma.size() > 6 && one_of(lemma.substr(0, 2), "un re de") &&
         !wordnet::has(lemma, Part::noun) && !wordnet::has(lemma, Part::adjective) &&
         wordnet::has(lemma.substr(lemma[2] == '-' ? 3 : 2), Part::verb);
}

// The lemma that is left when one of the endings is replaced, if `exists` knows it.
template <typename Exists>
std::string strip(std::string_view word, std::string_view endings, Exists exists) {
  for (const std::string_view rule : split(endings, ' ')) {
    const std::string_view ending = rule.substr(0, rule.find('>'));
    if (word.size() <= ending.size() + 1 || !word.ends_with(ending)) continue;
    std::string lemma(word.substr(0, word.size() - ending.size()));
    lemma += rule.substr(ending.size() + 1);
    if (exists(lemma)) return lemma;
  }
  return "";
}

void add_verb(const std::string& text, Word& word) {
  word.verb = wordnet::irregular_verb(text);
  // "Feed" and "found" are listed as forms of "fee" and "find"; the commoner reading wins.
  if (is_verb(text) &&
      (word.verb.empty() || wordnet::uses(text).verb >= wordnet::uses(word.verb).verb)) {
    word.verb = text;
    word.base = true;
    word.participle = one_of(text, "set put cut read run come become hit let split shut reset");
    return;
  }
  // "Installed" is listed as a form of the rare spelling "instal".
  if (word.verb.empty() || (word.verb.ends_with('l') && is_verb(word.verb + "l"))) {
    word.verb = strip(text, "ies>y s> es> ed>e ed> ing>e ing>", is_verb);
  }
  if (word.verb.empty()) return;
  word.gerund = text.ends_with("ing");
  word.third_person = text.ends_with('s');
  word.participle = !word.gerund && !word.third_person;
  word.past = word.participle && !text.ends_with("en") && !text.ends_with("wn") &&
              !one_of(text, "done gone born borne torn worn sworn begun sung sunk drunk");
}

Word describe(const std::string& text) {
  Word word;
  for (const auto& [type, members] : kClosedClasses) {
    if (one_of(text, members)) return {.type = type, .known = true};
  }
  if (text.size() == 1 ? !is_letter(text[0]) && !is_digit(text[0])
                       : one_of(text, "— – -- “ ” ‘ ’ …")) {
    return {.type = Class::punctuation};
  }
  add_verb(text, word);

  const auto is_noun = [](std::string_view lemma) { return wordnet::has(lemma, Part::noun); };
  std::string singular(wordnet::irregular_noun(text));
  if (singular.empty() && !text.ends_with("ss"))
    singular = strip(text, "ies>y s> es> men>man", is_noun);
  const wordnet::Uses own = wordnet::uses(text);
  const wordnet::Uses as_noun = singular.empty() ? own : wordnet::uses(singular);
  word.noun = !singular.empty() || is_noun(text);
  word.plural = !singular.empty() || text == "people";
  word.person = 2 * as_noun.person > as_noun.noun;
  word.adjective = wordnet::has(text, Part::adjective);
  word.adverb = wordnet::has(text, Part::adverb) &&
                own.adverb >= own.noun + own.verb + own.adjective && (own.adverb > 0 || !word.noun);
  word.known = word.noun || word.adjective || word.adverb || !word.verb.empty();
  if (!word.known) {
    word.adverb = text.ends_with("ly");
    word.noun = !word.adverb;
    word.plural = text.ends_with('s') && !text.ends_with("'s") && !text.ends_with("ss");
  }
  word.mostly_verb =
      !word.verb.empty() && ((!word.noun && !word.adjective) ||
                             wordnet::uses(word.verb).verb > as_noun.noun + own.adjective);
  return word;
}

}  // namespace

const Word& look_up(const std::string& word) {
  thread_local StringMap<Word> known;
  const auto found = known.find(word);
  return found != known.end() ? found->second : known.emplace(word, describe(word)).first->second;
}

}  // namespace goldsmith::generator::english
