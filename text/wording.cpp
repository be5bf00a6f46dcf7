#include "text/wording.h"

#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/hash.h"
#include "base/strings.h"
#include "text/code_points.h"
#include "text/terms.h"
#include "text/unicode.h"

namespace goldsmith::text {
namespace {

using Role = Wording::Role;

enum class Script : std::uint8_t { none, spaced, han, hiragana, unspaced };

Script script_of(UChar32 c) {
  if (c < 0x80)
    return is_letter(static_cast<char>(c)) || is_digit(static_cast<char>(c)) ? Script::spaced
                                                                             : Script::none;
  if ((U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK | U_GC_CF_MASK)) == 0)
    return Script::none;
  if (uscript_hasScript(c, USCRIPT_KATAKANA) != 0 || uscript_hasScript(c, USCRIPT_HANGUL) != 0 ||
      u_getIntPropertyValue(c, UCHAR_LINE_BREAK) == U_LB_COMPLEX_CONTEXT)
    return Script::unspaced;
  if (uscript_hasScript(c, USCRIPT_HIRAGANA) != 0) return Script::hiragana;
  return uscript_hasScript(c, USCRIPT_HAN) != 0 ? Script::han : Script::spaced;
}

struct Small {
  bool is_filler = false;
  std::uint8_t asks = 0;
};

// Null for a word with a meaning of its own.
const Small* small_word(std::string_view word) {
  static const StringMap<Small> kWords = [] {
    StringMap<Small> words;
    for (const std::string_view filler : split(
             "um umm uh uhh er erm oh ah hmm hey hi hello please pls kindly thanks thank sorry "
             "actually basically really exactly like well ok okay wait mean meant rather know tell "
             "quick question wonder wondering curious",
             ' '))
      words[std::string(filler)].is_filler = true;
    for (const std::string_view rest : split("get whats dont doesnt cant isnt im ive", ' '))
      words[std::string(rest)];
    unsigned bit = 1;
    for (const char* asking : {"who", "when", "where", "why", "how"})
      words[asking].asks = static_cast<std::uint8_t>(std::exchange(bit, bit * 2));
    return words;
  }();
  static const Small kPlain;
  const auto found = kWords.find(word);
  return found != kWords.end() ? &found->second : is_function_word(word) ? &kPlain : nullptr;
}

void add_word(std::string_view typed, bool opens_sentence, Wording& wording) {
  std::string word = fold(typed);
  if (contains(word, "'") || contains(word, "’")) {
    word = replace_all(word, "’", "'");
    if (word.ends_with("'s")) word.resize(word.size() - 2);
    std::erase(word, '\'');
  }
  const Small* small = small_word(word);
  if (word.empty() || (small != nullptr && small->is_filler)) return;
  if (small != nullptr) wording.asks |= small->asks;
  std::string_view rest = typed;
  const bool is_firm =
      std::ranges::any_of(word, is_digit) || (!opens_sentence && u_isupper(take(rest)) != 0);
  wording.words.push_back({std::move(word), 0,
                           small != nullptr ? Role::grammar
                           : is_firm        ? Role::firm
                                            : Role::content});
}

void add_characters(std::string_view run, Script script, Wording& wording) {
  const std::string folded = fold(run);
  const std::vector<std::string_view> points = code_points(folded);
  const std::size_t width = script == Script::unspaced && points.size() > 1 ? 2 : 1;
  for (std::size_t i = 0; i + width <= points.size(); ++i) {
    wording.words.push_back({std::string(points[i].begin(), points[i + width - 1].end()), 0,
                             script == Script::hiragana ? Role::grammar : Role::content});
  }
}

}  // namespace

Wording::Wording(std::string_view question) {
  const char* begin = question.data();
  Script script = Script::none;
  bool opens_sentence = true;
  const auto end_run = [&](const char* end) {
    const std::string_view run(begin, end);
    if (script == Script::spaced) add_word(run, opens_sentence, *this);
    if (script > Script::spaced) add_characters(run, script, *this);
    if (!run.empty())
      opens_sentence = script == Script::none &&
                       (opens_sentence || run.find_first_of(".?!:\n") != std::string_view::npos);
    begin = end;
  };
  words.reserve(16);
  for_each_code_point(question, [&](UChar32 c, std::string_view bytes) {
    const bool is_apostrophe = (c == '\'' || c == 0x2019) && script == Script::spaced;
    const Script next = is_apostrophe ? script : script_of(c);
    if (next != script) end_run(bytes.data());
    script = next;
  });
  end_run(question.end());

  for (Word& word : words) word.hash = stable_hash(word.text);
  std::ranges::sort(words, [](const Word& a, const Word& b) {
    return std::tie(a.hash, b.role) < std::tie(b.hash, a.role);
  });
  words.erase(std::ranges::unique(words, {}, &Word::hash).begin(), words.end());
  if (std::ranges::count(words, Role::grammar, &Word::role) == std::ssize(words)) {
    for (Word& word : words) word.role = Role::content;
  }
}

std::vector<std::uint64_t> spellings_of(std::string_view word) {
  constexpr std::size_t kLongestWord = 30;
  const std::vector<std::string_view> letters = code_points(word);
  if (letters.size() < 3 || letters.size() > kLongestWord || std::ranges::any_of(word, is_digit))
    return {};
  std::vector<std::uint64_t> keys{stable_hash(word), stable_hash(english_stem(word), 1)};
  if (letters.size() < 5) {
    // Too many short words differ by one letter, so these may only swap letters.
    std::string sorted(word);
    std::sort(sorted.begin() + 1, sorted.end());
    keys.push_back(stable_hash(sorted, 2));
    return keys;
  }
  for (std::size_t i = letters.size() < 7 ? 1 : 0; i < letters.size(); ++i)
    keys.push_back(stable_hash(
        std::string(word.begin(), letters[i].begin()).append(letters[i].end(), word.end())));
  return keys;
}

}  // namespace goldsmith::text
