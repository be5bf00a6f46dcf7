// "Paid parental leave (PPL)".
#include "generator/builtin/patterns.h"

namespace goldsmith::generator {
namespace {

// The words at the end of `before` whose initials spell the acronym; empty if they do not.
std::string_view spelt_out(std::string_view acronym, std::string_view before) {
  const std::vector<std::string_view> words = split(before, ' ');
  std::string letters = ascii_lower(acronym);
  for (auto word = words.rbegin(); word != words.rend() && !word->empty(); ++word) {
    const std::string lower = ascii_lower(*word);
    const bool is_filler = one_of(lower, "of and for the on to in &");
    if (lower.find_first_of(",;:()`\"") != std::string::npos) break;
    if (lower[0] == letters.back() && !(is_filler && letters.size() == 1)) {
      letters.pop_back();
      if (letters.empty()) return spanning(*word, before);
    } else if (!is_filler || word == words.rbegin()) {
      break;
    }
  }
  return {};
}

}  // namespace

void draft_acronym(const english::Sentence& sentence, Site& site) {
  static const text::Regex kAcronym(R"( \(([A-Z]{3,7})\))");
  if (!contains(sentence.text, "(")) return;
  for (const text::Match& match : kAcronym.find_all(sentence.text)) {
    const std::string_view words = spelt_out(match[1], {sentence.text.begin(), match[0].begin()});
    if (words.empty() || words.ends_with("'s") || words.ends_with("’s")) continue;
    const bool is_used_again =
        site.setting->surroundings().find(match[1]) != site.setting->surroundings().rfind(match[1]);
    site.keep({.question = "What does " + std::string(match[1]) + " stand for?",
               .answer = std::string(words),
               .quotes = {spanning(words, match[0])},
               .quality = is_used_again ? 0.6 : 0.4});
  }
}

}  // namespace goldsmith::generator
