#include "dataset/promote/repeats.h"

#include <algorithm>

#include "base/hash.h"
#include "base/strings.h"
#include "text/regex.h"
#include "text/segment.h"
#include "text/terms.h"
#include "traces/redaction/redactor.h"

namespace goldsmith::dataset {
namespace {

// Such as "Hi, I'm [NAME]." and "Reach me at [PHONE]."
std::string without_introduction(std::string_view question) {
  static const text::Regex kIntroduction(
      R"((?i)(?:\b(?:my \w+(?: address| number)? is|i am|i['’]?m|this is|(?:reach|call|e-?mail|contact) me(?: at| on)?|thanks,?|regards,?) |^)\[[A-Z_]+\](?: here)?(?:[,.!;]| and\b|\s*$))");
  if (!contains(question, "[")) return std::string(question);
  const std::string rest = kIntroduction.replace(question, " ");
  return text::words(rest).empty() ? std::string(question) : rest;
}

}  // namespace

bool may_follow_up(std::string_view question) {
  static const text::Regex kLeans(
      R"((?i)^\W*(?:and|but|so|also|or|ok|okay|then|no|yes|what about|how about|what if)\b|\b(?:it|its|this|that|these|those|they|them|their|he|she|one|ones|same|other|else|too|instead|above|more)\b)");
  const std::string asked = without_introduction(question);
  const std::vector<std::string_view> words = text::words(asked);
  const auto small = std::ranges::count_if(
      words, [](std::string_view word) { return text::is_function_word(ascii_lower(word)); });
  const bool is_foreign = small * 5 < std::ssize(words) && words.size() > 3;
  return kLeans.found_in(asked) || is_foreign || std::ssize(words) - small < 2;
}

std::uint64_t gist_of(std::string_view question, const std::vector<Turn>& history) {
  const std::string normal = text::normal_form(without_introduction(question));
  std::string gist;
  for (const std::string_view word : split(normal, ' ')) {
    if (!one_of(word, "a an the do does is are please pls hi hello hey thanks"))
      gist += text::english_stem(word == "what's" || word == "whats" ? "what" : word) + " ";
  }
  if (gist.empty()) gist = question;
  if (!history.empty() && may_follow_up(question)) {
    for (const Turn& turn : history)
      gist += turn.role == "user" ? "\n" + std::to_string(gist_of(turn.content, {})) : "";
  }
  return stable_hash(gist);
}

std::string query_of(std::string_view question, const std::vector<Turn>& history) {
  const std::string plain = traces::without_placeholders(without_introduction(question));
  std::string query;
  for (const std::string_view sentence : text::sentences(plain)) {
    if (text::is_question(sentence)) query.append(sentence) += ' ';
  }
  if (query.empty() || may_follow_up(query)) query = plain;
  const auto before = std::find_if(history.rbegin(), history.rend(),
                                   [](const Turn& turn) { return turn.role == "user"; });
  return before != history.rend() && may_follow_up(question)
             ? query_of(before->content, {}) + " " + query
             : query;
}

}  // namespace goldsmith::dataset
