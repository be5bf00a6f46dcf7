#include "generator/english/references.h"

#include "text/regex.h"

namespace goldsmith::generator::english {
namespace {

constexpr std::string_view kPointers =
    "this these those such here above below following preceding previous aforementioned former "
    "latter he him she they them we us our let's ones also then too instead again else otherwise "
    "either both respectively respective further additional other others another similar similarly "
    "same earlier later now today still likewise accordingly subsequent subsequently corresponding "
    "remaining certain various example examples thing things stuff way etc etc. so itself "
    "alternative "
    "alternatively latter's thereby rest built-in usually currently larger smaller newer bigger "
    "possibly needed";

// Things of which there is only one, for whoever asks.
constexpr std::string_view kUnique =
    "internet web public government world future past office company workplace cloud default "
    "terminal shell keyboard screen network filesystem year week day month weekend country law "
    "browser kernel clipboard phone mail job line";

bool is_dummy_it(Phrase phrase, std::size_t at) {
  return starts_with(phrase.subspan(at + 1),
                     "take|cost|possible|safe|ok|okay|mean|typically take|usually take");
}

// Whether a noun stands before `at`, for "its" or "their" to stand for.
bool has_antecedent(Phrase phrase, std::size_t at) {
  return std::ranges::any_of(phrase.first(at), [](const Token& token) {
    return token.name || token.code ||
           (token.is_plain() && token.word->noun && !token.word->mostly_verb);
  });
}

}  // namespace

bool has_loose_pointer(Phrase question) {
  for (std::size_t i = 0; i < question.size(); ++i) {
    const Token& token = question[i];
    const Phrase after = question.subspan(i + 1);
    if (token.is("phase step section figure table chapter option part") && !after.empty() &&
        after[0].number)
      return true;
    if (token.name || token.code) continue;
    const bool before_noun = !after.empty() && after[0].is(Class::open);
    if (token.is(kPointers) && !starts_with(question.subspan(i), "another name|way to|such as"))
      return true;
    if (token.lower == "well" && i > 0 && question[i - 1].lower == "as" && after.empty())
      return true;
    if (token.lower == "it" && !is_dummy_it(question, i)) return true;
    if (token.is("its their his her") && !has_antecedent(question, i)) return true;
    if (token.is("one each all any some many most several more") && !before_noun &&
        !starts_with(after, "of|than|the|my|times")) {
      return true;
    }
    if (token.lower == "there" && !(i > 0 && question[i - 1].is("is are")) &&
        !starts_with(after, "is|are"))
      return true;
    // After a noun or a verb of saying, "that" starts a clause. Elsewhere it points.
    if (token.lower == "that" && (i == 0 || after.empty() || !question[i - 1].is(Class::open) ||
                                  (question[i - 1].word->mostly_verb && after[0].is_plain() &&
                                   !after[0].word->mostly_verb))) {
      return true;
    }
  }
  return false;
}

bool has_loose_definite(Phrase question, const text::Terms& subject) {
  for (std::size_t at = find(question, "the"); at < question.size();
       at = find(question, "the", at + 1)) {
    std::size_t end = at + 1;
    while (end < question.size() && (question[end].is(Class::open) || question[end].is("\" “ ”"))) {
      const Word& word = *question[end].word;
      const bool is_verb =
          question[end].is_plain() && end > at + 1 && (word.mostly_verb || !word.noun);
      const bool ends_name = question[end - 1].name && word.noun && end + 1 == question.size() &&
                             at > 0 && question[at - 1].is(Class::preposition);
      if (is_verb && !ends_name && !question[end - 1].word->adjective) break;
      ++end;
    }
    const Phrase noun = question.subspan(at + 1, end - at - 1);
    if (noun.empty()) return true;
    if (has_code(noun) || (has_name(noun) && (noun.size() > 1 || !noun[0].word->known))) continue;
    if (starts_with(question.subspan(end), "of|for|between|that|i|to|on|in which|if")) continue;
    if (noun[0].is("new old first second third last next final original given specified resulting "
                   "relevant appropriate required desired two three whole entire right correct")) {
      return true;
    }
    // "The expense report" is clear under a heading on expenses. "The report" never is.
    const bool is_placed = noun.size() > 1
                               ? text::count_shared(text::term_set(say(noun), "en"), subject) > 0
                               : noun[0].name && (noun[0].word->plural || noun[0].word->adjective);
    if (!is_placed && !noun.back().is(kUnique)) return true;
  }
  return false;
}

bool has_debris(Phrase question) {
  static const text::Regex kSampleName(
      R"((?i:\b(?:foo|bar|baz|spam|eggs|example|hello)|^`?my)|^`.{1,2}`$|^`[^a-zA-Z]*`$|://|[{}]|^`?<[a-z-]+>|=<|^@|^`.{45,})");
  std::size_t quotes = 0;
  for (const Token& token : question) {
    if (token.is("\" “ ” ' ‘ ’")) {
      ++quotes;
    } else if ((token.is(Class::punctuation) && !token.is(", &")) ||
               (token.code && kSampleName.found_in(token.text)) || token.is("foo bar baz spam") ||
               (!token.code && token.text.find_first_of("*|~") != std::string::npos) ||
               (token.text.size() == 1 && token.is_plain()) || token.is("non especially")) {
      return true;
    }
  }
  return quotes % 2 == 1;
}

bool points_elsewhere(Phrase answer) {
  for (std::size_t i = 0; i < answer.size(); ++i) {
    const Phrase from = answer.subspan(i);
    const bool opens_clause = i == 0 || answer[i - 1].is(", please can should");
    if (from[0].is("here below above aforementioned") ||
        (opens_clause &&
         starts_with(
             from, "see|refer to|read|consult|check out|look at|take a look|have a look|review")) ||
        (from[0].is("this these") && from.size() > 1 &&
         from[1].is("link page form guide document doc section chapter example tutorial article "
                    "template list instructions steps video table spreadsheet folder"))) {
      return true;
    }
  }
  return false;
}

}  // namespace goldsmith::generator::english
