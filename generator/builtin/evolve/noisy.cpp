// The question as people type it: a few keywords, or in a hurry with a slip.
#include <algorithm>

#include "base/hash.h"
#include "base/strings.h"
#include "generator/builtin/draft.h"
#include "text/segment.h"
#include "text/unicode.h"

namespace goldsmith::generator {
namespace {

std::vector<std::string> bare_words(std::string_view question) {
  std::vector<std::string> words;
  for (const std::string_view word : split(question, ' ')) {
    words.push_back(replace_all(trim_end(word, "?,"), "`", ""));
  }
  return words;
}

std::string as_keywords(std::string_view question) {
  static const text::Regex kHowTo(R"(\bhow (?:do|can) i\b)");
  static const text::Regex kWhatToDo(R"(\bwhat should i do\b)");
  static const text::Regex kWhatIs(R"(^what (?:is|are|was|were) ([^ ]+(?: [^ ]+){0,2})\?)");
  std::string typed =
      kWhatToDo.replace(kHowTo.replace(ascii_lower(question), "how to"), "what to do");
  typed = replace_all(kWhatIs.replace(typed, "\\1 definition"), "what is the ", "");
  std::vector<std::string> words = bare_words(typed);
  std::erase_if(
      words, [](const std::string& word) { return one_of(word, "a an the does did i my me am"); });
  return words.size() >= 3 ? join(words, " ") : "";
}

// Swaps two inner letters of a long ordinary word. Names, numbers and code stay right.
std::string with_slip(std::string_view question, std::uint64_t lot) {
  std::vector<std::string_view> words = text::words(question);
  std::erase_if(words, [&](std::string_view word) {
    const bool in_code = std::count(question.begin(), word.begin(), '`') % 2 == 1;
    return in_code || text::count_code_points(word) < 6 || text::fold(word) != word ||
           word.find_first_of("0123456789._'") != std::string_view::npos;
  });
  if (words.empty() || text::display_width(question) > text::count_code_points(question)) return "";
  const std::vector<std::string_view> letters = text::code_points(words[lot % words.size()]);
  const std::size_t at = 2 + ((lot >> 16U) % (letters.size() - 4));
  if (letters[at] == letters[at + 1]) return "";
  std::string slipped(question.begin(), letters[at].begin());
  slipped.append(letters[at + 1]).append(letters[at]).append(letters[at + 1].end(), question.end());
  return join(bare_words(ascii_lower(slipped)), " ");
}

}  // namespace

void evolve_noisy(const Material& material, Drafts& drafts) {
  for (const Fact* fact : material.facts) {
    const std::uint64_t lot = stable_hash(fact->question, material.seed);
    const bool by_keywords =
        (lot >> 32U) % 2 == 0 && material.corpus.language_of(fact->passage) == "en";
    const std::string question =
        by_keywords ? as_keywords(fact->question) : with_slip(fact->question, lot);
    if (question.empty()) continue;
    drafts.push_back({.kind = Kind::noisy,
                      .question = question,
                      .answer = fact->answer,
                      .fact = fact,
                      .quality = fact->quality});
  }
}

}  // namespace goldsmith::generator
