#include "text/segment.h"

#include <unicode/ubrk.h>
#include <unicode/utext.h>

#include <algorithm>

#include "base/error.h"
#include "base/owned.h"
#include "base/strings.h"
#include "text/regex.h"
#include "text/unicode.h"

namespace goldsmith::text {
namespace {

// Calls `visit(segment, rule_status)` for each segment.
template <UBreakIteratorType Type, typename Visit>
void segment(std::string_view text, Visit visit) {
  UErrorCode status = U_ZERO_ERROR;
  thread_local const Owned<UBreakIterator, ubrk_close> breaker(
      ubrk_open(Type, "", nullptr, 0, &status));
  UText storage = UTEXT_INITIALIZER;
  const Owned<UText, utext_close> view(
      utext_openUTF8(&storage, text.data(), static_cast<std::int64_t>(text.size()), &status));
  ubrk_setUText(breaker.get(), view.get(), &status);
  if (U_FAILURE(status)) throw OutsideError("ICU cannot segment text: {}", u_errorName(status));
  std::size_t begin = 0;
  for (int next = ubrk_next(breaker.get()); next != UBRK_DONE; next = ubrk_next(breaker.get())) {
    const auto end = static_cast<std::size_t>(next);
    visit(text.substr(begin, end - begin), ubrk_getRuleStatus(breaker.get()));
    begin = end;
  }
}

bool ends_in_abbreviation(std::string_view sentence) {
  if (!sentence.ends_with('.')) return false;
  const std::string_view word = sentence.substr(sentence.find_last_of(" (") + 1);
  const bool is_initial = word.size() >= 2 && is_upper(word[word.size() - 2]) &&
                          (word.size() == 2 || word[word.size() - 3] == '.');
  return (is_initial && word != "I." && word != "C.") ||
         one_of(word,
                "Mr. Rev. Mrs. Ms. Dr. Prof. St. Gen. Lt. Col. No. Sec. Fig. Pub. "
                "e.g. i.e. vs. v. cf. c. ca. p. pp. approx. z.B. bzw. bspw. Nr. Sr. Sra.");
}

}  // namespace

std::vector<std::string_view> sentences(std::string_view text) {
  constexpr std::size_t kLongestMend = 2000;  // A stray backtick must not swallow the rest.
  std::vector<std::string_view> found;
  bool unfinished = false;
  segment<UBRK_SENTENCE>(text, [&](std::string_view part, int) {
    part = trim(part);
    if (part.empty()) return;
    if (unfinished) {
      found.back() = {found.back().data(), part.data() + part.size()};
    } else {
      found.push_back(part);
    }
    const std::string_view last = found.back();
    unfinished = last.size() < kLongestMend &&
                 (ends_in_abbreviation(last) || std::ranges::count(last, '`') % 2 == 1);
  });
  return found;
}

std::vector<std::string_view> words(std::string_view text) {
  std::vector<std::string_view> found;
  segment<UBRK_WORD>(text, [&](std::string_view part, int rule) {
    if (rule >= UBRK_WORD_NONE_LIMIT) found.push_back(part);
  });
  return found;
}

std::string normal_form(std::string_view text) {
  const std::string folded = replace_all(fold(text), "’", "'");
  std::string form;
  segment<UBRK_WORD>(folded, [&](std::string_view part, int rule) {
    const std::size_t at = begin_in(folded, part);
    const bool is_minus =
        part == "-" && is_digit(folded[at + 1]) && (at == 0 || folded[at - 1] == ' ');
    if (rule < UBRK_WORD_NONE_LIMIT && !is_minus && !one_of(part, "+ # % $ € £ < > =")) return;
    if (!form.empty()) form += ' ';
    form += part;
  });
  return form;
}

bool is_question(std::string_view text) {
  return text.ends_with('?') || text.ends_with("？") || text.ends_with("؟");
}

bool ends_sentence(std::string_view text) {
  static const Regex kEnd(R"([.!?。！？؟।]["'”’»」)\]]*$)");
  return kEnd.found_in(text);
}

}  // namespace goldsmith::text
