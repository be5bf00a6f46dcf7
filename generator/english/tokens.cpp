#include "generator/english/tokens.h"

#include <array>

namespace goldsmith::generator::english {
namespace {

constexpr std::string_view kNumberWords =
    "two three four five six seven eight nine ten eleven twelve fourteen fifteen twenty thirty "
    "forty fifty sixty ninety";

// The bytes of the punctuation mark that `text` starts with; 0 if it starts with none.
std::size_t mark_length(std::string_view text) {
  if (text.starts_with('\xE2') && one_of(text.substr(0, 3), "— “ ” ‘ ’ …")) return 3;
  return contains(",;:!?\"'()[]{}.", text.substr(0, 1)) ? 1 : 0;
}

std::size_t word_length(std::string_view text) {
  if (text[0] == '`') return std::min(text.find('`', 1), text.size() - 1) + 1;
  std::size_t length = 0;
  while (length < text.size() && text[length] != ' ' && text[length] != '`') {
    const std::string_view rest = text.substr(length);
    const std::size_t mark = is_letter(rest[0]) ? 0 : mark_length(rest);
    const bool goes_on = mark < rest.size() && (is_letter(rest[mark]) || is_digit(rest[mark]));
    const bool joins = rest[0] == '.' || (length > 0 && (rest[0] == '\'' || rest.starts_with("’") ||
                                                         rest[0] == ':' || rest[0] == ','));
    if (length > 0 && rest.starts_with("()")) {
      length += 2;
    } else if (mark == 0 || (goes_on && joins)) {
      length += std::max<std::size_t>(mark, 1);
    } else {
      // An abbreviation keeps its stop, and a plural possessive its apostrophe.
      const bool stays = length > 0 && rest.size() > mark + 1 && rest[mark] == ' ' &&
                         (rest[0] == '.' || (rest.starts_with("’") && text[length - 1] == 's'));
      return length == 0 || stays ? length + mark : length;
    }
  }
  return length;
}

bool looks_like_code(std::string_view text) {
  const std::size_t dot = text.find('.');
  return text[0] == '`' || text.ends_with("()") ||
         text.find_first_of("_=<>@\\") != std::string::npos ||
         (text.size() > 1 &&
          (text[0] == '/' || text[0] == '#' || (text[0] == '-' && text != "--"))) ||
         (dot != std::string::npos && dot + 2 < text.size() && is_lower(text[dot + 1]) &&
          is_lower(text[dot + 2]));
}

Token make_token(std::string text, std::string_view source, bool spaced) {
  static const Word kOpaque{.noun = true};
  Token token{.text = std::move(text), .source = source, .spaced = spaced};
  token.lower = replace_all(ascii_lower(token.text), "’", "'");
  token.code = looks_like_code(token.text);
  const std::string_view digits = trim(token.text, "$€£%");
  token.number = !token.code && ((!digits.empty() && is_digit(digits[0]) &&
                                  digits.find_first_not_of("0123456789,.") == std::string::npos) ||
                                 token.is(kNumberWords));
  token.word = token.code || token.number ? &kOpaque : &look_up(token.lower);
  const bool is_acronym = token.text.size() > 1 && is_upper(token.text[1]) && token.is("us it who");
  if (is_acronym) token.word = &kOpaque;
  token.name = !token.code && !token.number && token.is(Class::open) &&
               std::ranges::any_of(token.text, is_upper);
  return token;
}

void add_word(std::string_view source, bool spaced, std::vector<Token>& tokens) {
  constexpr std::array<std::array<std::string_view, 3>, 9> kContractions{{{"cannot", "can", "not"},
                                                                          {"can't", "can", "not"},
                                                                          {"won't", "will", "not"},
                                                                          {"n't", "", "not"},
                                                                          {"'re", "", "are"},
                                                                          {"'ll", "", "will"},
                                                                          {"'ve", "", "have"},
                                                                          {"'d", "", "would"},
                                                                          {"'m", "", "am"}}};
  Token token = make_token(std::string(source), source, spaced);
  const std::string lower = token.lower;
  const auto add_pair = [&](std::string_view first, std::string_view second) {
    tokens.push_back(make_token(std::string(first), source, spaced));
    tokens.push_back(make_token(std::string(second), source, true));
  };
  if (contains(lower, "'") || lower == "cannot") {
    if (token.is("it's that's there's what's here's")) {
      add_pair(lower.substr(0, lower.size() - 2), "is");
      return;
    }
    for (const auto& [ending, first, second] : kContractions) {
      if (lower.size() + first.size() <= ending.size() || !lower.ends_with(ending)) continue;
      add_pair(lower.substr(0, lower.size() - ending.size()).append(first), second);
      return;
    }
  }
  tokens.push_back(std::move(token));
}

bool is_subject(Phrase phrase, std::size_t at) {
  if (at == 0 || !(phrase[at - 1].is(Class::preposition) || phrase[at - 1].word->mostly_verb))
    return true;
  return phrase[at - 1].is("after before until as") ||
         (at + 1 < phrase.size() && phrase[at + 1].is(Class::auxiliary));
}

}  // namespace

std::size_t count_within_sentences(std::string_view words, std::string_view text) {
  std::size_t count = 0;
  if (words.empty()) return count;
  for (auto at = text.find(words, 2); at != std::string::npos; at = text.find(words, at + 1)) {
    const std::size_t end = at + words.size();
    const bool is_whole = text[at - 1] == ' ' && (end == text.size() || !is_letter(text[end]));
    // Before another capital it may be part of a heading or of a longer name.
    const bool before_capital =
        end + 1 < text.size() && text[end] == ' ' && is_upper(text[end + 1]);
    const std::size_t previous = text.find_last_of(" \n", at - 2) + 1;
    if (is_whole && !before_capital && is_lower(text[at - 2]) && is_lower(text[previous])) ++count;
  }
  return count;
}

bool is_written_as_name(std::string_view word, std::string_view surroundings) {
  const std::string lower = ascii_lower(word);
  if (std::ranges::any_of(word.substr(1), is_upper)) return true;
  const std::size_t as_name = count_within_sentences(word, surroundings);
  if (as_name == 0 && look_up(lower.substr(lower.rfind('-') + 1)).known) return false;
  if (as_name == 0 && lower.ends_with('s') &&
      contains(surroundings, " " + lower.substr(0, lower.size() - 1)))
    return false;
  return as_name >= count_within_sentences(lower, surroundings);
}

std::vector<Token> tokenise(std::string_view sentence, std::string_view surroundings) {
  std::vector<Token> tokens;
  tokens.reserve(sentence.size() / 4);
  bool spaced = false;
  for (std::string_view rest = trim_end(sentence, " .:!?"); !rest.empty();) {
    std::size_t length = 1;
    if (rest[0] == '(' && spaced && contains(rest, ")")) {
      length = rest.find(')') + 1;
    } else if (rest[0] != ' ') {
      length = word_length(rest);
      add_word(rest.substr(0, length), spaced, tokens);
    }
    spaced = rest[0] == ' ';
    rest.remove_prefix(length);
  }
  if (tokens.empty() || tokens[0].code || tokens[0].lower == "i") return tokens;
  Token& first = tokens[0];
  // "Use Slack to ..." opens with a verb, and "Chart Releaser is ..." with a name.
  const auto after_name = std::ranges::find_if_not(tokens, &Token::name);
  const bool could_be_verb = first.word->base || first.word->gerund || first.word->adverb;
  const bool is_modifier =
      first.word->adjective && !first.word->noun && after_name - tokens.begin() == 2;
  const bool opens_name =
      after_name - tokens.begin() > 1 && after_name != tokens.end() && !is_modifier &&
      (!could_be_verb || (after_name->is(Class::auxiliary) && !first.word->gerund));
  // A singular noun with no article, never seen in lower case, is a name too: "Larkspur does ...".
  const bool stands_bare =
      tokens.size() > 1 && !first.word->plural && !first.word->gerund && !surroundings.empty() &&
      (tokens[1].is("is was does has") ||
       (tokens[1].word->third_person && tokens[1].word->mostly_verb && !could_be_verb)) &&
      !contains(surroundings, " " + first.lower);
  first.name =
      first.name && (opens_name || stands_bare || is_written_as_name(first.text, surroundings));
  if (!first.name) first.text = ascii_lower(first.text);
  return tokens;
}

Label::Label(std::string_view text) : text_("of " + std::string(text)), tokens_(tokenise(text_)) {}

std::string say(Phrase phrase) {
  std::string text;
  for (std::size_t i = 0; i < phrase.size(); ++i) {
    const Token& token = phrase[i];
    const bool after_you = i > 0 && phrase[i - 1].lower == "you";
    if (token.lower == "not" && i > 0 && phrase[i - 1].lower == "can") {
      text += "not";
      continue;
    }
    if (i > 0 && token.spaced) text += ' ';
    if (token.lower == "you") {
      text += is_subject(phrase, i) ? "I" : "me";
    } else if (token.is("your yours yourself")) {
      text += token.lower == "yours" ? "mine" : "my" + token.lower.substr(4);
    } else if (after_you && token.is("are were")) {
      text += token.lower == "are" ? "am" : "was";
    } else {
      text += token.text;
    }
  }
  return text;
}

std::size_t find(Phrase phrase, std::string_view words, std::size_t from) {
  while (from < phrase.size() && !phrase[from].is(words)) ++from;
  return std::min(from, phrase.size());
}

bool skip(Phrase& phrase, std::string_view sequences) {
  if (phrase.empty() || !contains(sequences, phrase[0].lower)) return false;
  for (const std::string_view sequence : split(sequences, '|')) {
    const std::vector<std::string_view> words = split(sequence, ' ');
    if (words.size() <= phrase.size() &&
        std::ranges::equal(words, phrase.first(words.size()), {}, {}, &Token::lower)) {
      phrase = phrase.subspan(words.size());
      return true;
    }
  }
  return false;
}

std::string_view source_of(Phrase phrase) {
  return {phrase.front().source.begin(), phrase.back().source.end()};
}

}  // namespace goldsmith::generator::english
