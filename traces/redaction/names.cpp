#include "traces/redaction/names.h"

#include <array>

#include "base/strings.h"
#include "text/regex.h"
#include "text/terms.h"
#include "text/unicode.h"

namespace goldsmith::traces {
namespace {

using text::Regex;

// The words of `words` that go on as a name does. After "my name is", the first always does.
std::string_view name_at_start(std::string_view words, bool is_sure, const Dictionary& dictionary) {
  std::string_view name;
  bool is_typed_plainly = false;
  for (const std::string_view word : split(words, ' ')) {
    const std::string plain = text::fold(word);
    const bool is_lower = text::starts_in_lower_case(word);
    if (!name.empty() && one_of(plain, "van von der den de del la da di dos bin al")) continue;
    if (name.empty()) {
      const bool is_other_word = dictionary.is_adjective(plain) ||
                                 (text::is_function_word(plain) && !one_of(plain, "will may")) ||
                                 (plain.ends_with("ing") && plain.size() > 5) ||
                                 one_of(plain, "team support everyone bot again yes");
      const bool has_surname = contains(words, " ") && !text::is_function_word(plain) &&
                               !is_lower &&
                               !text::is_function_word(text::fold(split(words, ' ')[1]));
      if (is_other_word && (is_lower || !(is_sure || has_surname))) return {};
      is_typed_plainly = is_lower;
    } else if (is_lower ? !is_typed_plainly || contains(name, " ") ||
                              text::is_function_word(plain) || one_of(plain, "und et y e please")
                        : text::is_function_word(plain) && plain != "may") {
      break;
    }
    name = {words.begin(), word.end()};
  }
  return name;
}

}  // namespace

std::vector<std::string_view> names_in(std::string_view text, const Dictionary& dictionary) {
  static const std::string kWord = R"(\p{Lu}(?:['’]\p{Lu})?\p{Ll}[\pL\pM]*(?:-\pL+)*)";
  static const std::string kCapitalised =
      "(" + kWord + "(?: (?:(?:van|von|der|den|de|del|la|da|di|dos|bin|al) )*(?:\\p{Lu}\\.? )?" +
      kWord + "){0,3})";
  static const std::string kTwoWords = "(" + kWord + "(?: " + kWord + "){1,2})";
  static const std::string kTwoWordsAtMost = "(" + kWord + "(?: " + kWord + ")?)";
  static const Regex kSure(
      R"((?i)(?:\b(?:my|user['’]?s|customer['’]?s) (?:(?:full|first|last|family) |sur|user)?name(?: is|['’]s|:)|\b(?:user|customer|full|first|last)[ _]?name["']?:|\bi(?: am|['’]m) (?:called|named)|ich hei(?:ß|ss)e|mein name ist|je m['’]appelle|mon nom est|me llamo|mi nombre es|meu nome é|me chamo|mi chiamo|меня зовут|اسمي)\s+["']?(?:(?:dr|mr|mrs|ms)\.? )?(\pL[\pL\pM'’-]*(?: (?:\pL\. )?\pL[\pL\pM'’-]*){0,4}))");
  static const Regex kUnspaced(
      R"((?:我叫|我的名字[是叫]|私の名前は)\s*([\p{Han}\p{Katakana}]{2,4}))");
  static const std::array kLikely{
      Regex(
          R"((?:\b(?i:i am|i['’]?m|call me|ich bin|je suis|soy|(?:talking|speaking|chatting) (?:to|with)|(?:the )?(?:user|customer) is|signed in as|logged in as|under the name|(?:booking|reservation|account|order) is under)|\b(?:Mr|Mrs|Ms|Dr|Herr|Frau)\.?|(?m:^)(?i:name|from):) )" +
          kCapitalised + "( of\\b)?"),
      Regex(R"(\b(?:(?i:this is|it['’]s)|User:|Customer:) )" + kTwoWords),
      Regex(R"(\b(?i:this is) ()" + kWord + R"()(?: from| here| again| speaking|[,.]))"),
      // A dash after a sentence, and not the last item of a list.
      Regex(R"([?.!]\s+[-–—~]+ ?)" + kTwoWordsAtMost + R"(\s*$)"),
      Regex(R"((?:^|[,.!] ))" + kCapitalised + " here[,.:!]"),
      Regex(
          R"(\b(?i:thanks|thank you|regards|(?m:^)best|all the best|cheers|sincerely|wishes|grüße|cordialement|saludos)[,.!]?\s+)" +
          kCapitalised + R"([.!]?(?:[ \t]*(?:$|\n)|,| \())"),
      Regex(
          R"((?:^|\n|[.!] )(?i:hi|hello|hey|dear|thanks|thank you|sorry|hallo|bonjour|hola|welcome back),? )" +
          kCapitalised + R"((?:[,!.:]| [-–—]))"),
  };
  std::vector<std::string_view> names;
  for (const text::Match& match : kSure.find_all(text))
    names.push_back(name_at_start(match[1], true, dictionary));
  for (const text::Match& match : kUnspaced.find_all(text)) names.push_back(match[1]);
  // Without capitals, only the dictionary can tell.
  static const Regex kTypedPlainly(
      R"(\b(?i:this is|it['’]?s|i am|i['’]?m) (([a-z]{3,})(?: ([a-z]{3,})\b|[,.]| here)))");
  for (const text::Match& match : kTypedPlainly.find_all(text)) {
    if (!dictionary.is_word(match[2]) &&
        (match[3].empty() || !dictionary.is_word(match[3]) || one_of(match[3], "from and here")))
      names.push_back(match[3].empty() || dictionary.is_word(match[3]) ? match[2] : match[1]);
  }
  for (const Regex& cue : kLikely) {
    for (const text::Match& match : cue.find_all(text)) {
      // "I am Head of Sales."
      if (match.groups.size() < 3 || match[2].empty() || contains(match[1], " "))
        names.push_back(name_at_start(match[1], false, dictionary));
    }
  }
  std::erase(names, "");
  return names;
}

}  // namespace goldsmith::traces
