#include "generator/english/wordnet.h"

#include <array>
#include <charconv>
#include <string>

#include "base/embed.h"

GOLDSMITH_EMBED(wordnet_nouns, WORDNET_DIR "/index.noun")
GOLDSMITH_EMBED(wordnet_verbs, WORDNET_DIR "/index.verb")
GOLDSMITH_EMBED(wordnet_adjectives, WORDNET_DIR "/index.adj")
GOLDSMITH_EMBED(wordnet_adverbs, WORDNET_DIR "/index.adv")
GOLDSMITH_EMBED(wordnet_irregular_nouns, WORDNET_DIR "/noun.exc")
GOLDSMITH_EMBED(wordnet_irregular_verbs, WORDNET_DIR "/verb.exc")
GOLDSMITH_EMBED(wordnet_counts, WORDNET_DIR "/cntlist.rev")

namespace goldsmith::generator::wordnet {
namespace {

// The rest of a sorted file, from the first line that is not less than `key`.
std::string_view from_line(std::string_view file, std::string_view key) {
  std::size_t low = 0;
  std::size_t high = file.size();
  while (low < high) {
    const std::size_t middle = low + ((high - low) / 2);
    const std::size_t line = middle == 0 ? 0 : file.rfind('\n', middle - 1) + 1;
    if (file.substr(line, key.size()) < key) {
      low = file.find('\n', middle) + 1;
    } else {
      high = line;
    }
  }
  return file.substr(low);
}

// The field after `word` on its line; empty if no line starts with it.
std::string_view second_field(std::string_view file, std::string_view word) {
  const std::string key = std::string(word) + " ";
  std::string_view line = from_line(file, key);
  if (word.empty() || !line.starts_with(key)) return {};
  line.remove_prefix(key.size());
  return line.substr(0, line.find_first_of(" \n"));
}

}  // namespace

bool has(std::string_view lemma, Part part) {
  const std::array files{wordnet_nouns(), wordnet_verbs(), wordnet_adjectives(), wordnet_adverbs()};
  return !second_field(files.at(static_cast<std::size_t>(part)), lemma).empty();
}

std::string_view irregular_verb(std::string_view form) {
  return second_field(wordnet_irregular_verbs(), form);
}

std::string_view irregular_noun(std::string_view form) {
  return second_field(wordnet_irregular_nouns(), form);
}

// A line is "lemma%part:category:... sense count", and category 18 is people.
Uses uses(std::string_view lemma) {
  const std::string key = std::string(lemma) + "%";
  Uses total;
  for (std::string_view rest = from_line(wordnet_counts(), key); rest.starts_with(key);) {
    const std::string_view line = rest.substr(key.size(), rest.find('\n') - key.size());
    rest.remove_prefix(key.size() + line.size() + 1);
    int count = 0;
    std::from_chars(line.begin() + line.rfind(' ') + 1, line.end(), count);
    if (line[0] == '1') total.noun += count;
    if (line[0] == '2') total.verb += count;
    if (line[0] == '3' || line[0] == '5') total.adjective += count;
    if (line[0] == '4') total.adverb += count;
    if (line.starts_with("1:18")) total.person += count;
  }
  return total;
}

}  // namespace goldsmith::generator::wordnet
