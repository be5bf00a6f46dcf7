#include "scoring/graders/statement.h"

#include <algorithm>
#include <array>

#include "base/hash.h"
#include "base/strings.h"
#include "text/regex.h"
#include "text/segment.h"
#include "text/unicode.h"

namespace goldsmith::scoring {
namespace {

using text::Terms;

// The first two sets are units.
constexpr std::array kChoices{"second minute hour day week month year",
                              "$ £ € ¥",
                              "over under",
                              "above below",
                              "before after",
                              "if unless",
                              "more less",
                              "minimum maximum"};

void add_choices(std::string_view token, const std::string& folded, Statement& statement) {
  static const auto kSets = [] {
    StringMap<std::pair<std::size_t, std::string_view>> sets;
    for (std::size_t set = 0; set < kChoices.size(); ++set) {
      for (const std::string_view word : split(kChoices.at(set), ' ')) {
        sets[std::string(word)] = {set, word};
        if (set == 0) sets[std::string(word) + "s"] = {set, word};
      }
    }
    return sets;
  }();
  for (const std::string_view key :
       {std::string_view(folded), token.substr(0, text::byte_offset(token, 1))}) {
    if (const auto found = kSets.find(key); found != kSets.end())
      statement.choices[found->second.first].insert(found->second.second);
  }
}

bool choose_apart(const Statement& a, const Statement& b, std::size_t set) {
  const auto ours = a.choices.find(set);
  const auto theirs = b.choices.find(set);
  return ours != a.choices.end() && theirs != b.choices.end() &&
         !std::ranges::includes(ours->second, theirs->second) &&
         !std::ranges::includes(theirs->second, ours->second);
}

struct Special {
  bool is_negation = false;
  std::string number;
};

const Special* special(const std::string& word) {
  static const StringMap<Special> kWords = [] {
    StringMap<Special> words;
    for (const std::string_view negation : split("not no never cannot none neither nor nicht kein "
                                                 "keine keinen nie nunca pas jamais não не нет لا",
                                                 ' '))
      words[std::string(negation)].is_negation = true;
    int value = 0;
    for (const std::string_view number : split("zero one two three four five six seven eight nine "
                                               "ten eleven twelve thirteen fourteen fifteen "
                                               "sixteen seventeen eighteen nineteen twenty thirty "
                                               "forty fifty sixty seventy eighty ninety",
                                               ' ')) {
      words[std::string(number)].number = std::to_string(value);
      value += value < 20 ? 1 : 10;
    }
    return words;
  }();
  static const Special kNegation{true};
  const auto found = kWords.find(word);
  return found != kWords.end()                            ? &found->second
         : word.ends_with("n't") || word.ends_with("n’t") ? &kNegation
                                                          : nullptr;
}

std::string plain_number(std::string_view digits) {
  static const text::Regex kGrouped(R"(^\d{1,3}(?:,\d{3})+(?:\.\d+)?$)");
  std::string number =
      replace_all(digits, ",", contains(digits, ",") && kGrouped.found_in(digits) ? "" : ".");
  if (std::ranges::count(number, '.') == 1 && number.find_last_not_of('0') == number.find('.'))
    number.resize(number.find('.'));
  return number;
}

void make_set(Terms& terms) {
  std::ranges::sort(terms);
  terms.erase(std::ranges::unique(terms).begin(), terms.end());
}

bool has(const Terms& set, text::Term term) { return std::ranges::binary_search(set, term); }

const char* difference(const Statement& source, const Statement& claim, const Terms& given) {
  const Terms added = text::without(claim.terms, source.terms);
  const Terms dropped = text::without(source.terms, claim.terms);
  // "Two years" may well be "24 months".
  if (differ_in_unit(source, claim) && text::count_shared(source.numbers, claim.numbers) == 0)
    return nullptr;
  for (std::size_t set = 0; set < kChoices.size(); ++set) {
    if (choose_apart(source, claim, set)) return set < 2 ? "unit" : "condition";
  }
  if (text::count_shared(text::without(added, given), claim.numbers) > 0 &&
      text::count_shared(dropped, source.numbers) > 0)
    return "number";
  // A capital at the start marks a name only where the other sentence starts with one too, and all
  // else is equal.
  const bool swaps_opening = added.size() == 1 && dropped.size() == 1 &&
                             added[0] == claim.opening && dropped[0] == source.opening &&
                             claim.terms.size() > 2;
  if (swaps_opening || (text::count_shared(text::without(added, given), claim.names) > 0 &&
                        text::count_shared(dropped, source.names) > 0))
    return "name";
  const auto denies_alone = [](const Statement& one, const Statement& other) {
    return std::ranges::any_of(one.denied, [&](text::Term term) {
      return has(other.terms, term) && !has(other.near_denial, term);
    });
  };
  return denies_alone(claim, source) || denies_alone(source, claim) ? "negation" : nullptr;
}

}  // namespace

Statement::Statement(std::string_view text, const std::string& language) {
  static const text::Regex kMarks(R"((?m)\[\^?\d+(?:, ?\d+)*\]|^\s*\d+[.)] |https?://\S+|[^\PZ ])");
  const std::string plain = kMarks.replace(text, " ");
  int since_negation = 100;
  bool opens = true;
  Terms found;
  for (std::string_view rest = plain; !rest.empty();) {
    const auto* end =
        std::ranges::find_if(rest, [](char c) { return is_space(c) || c == '-' || c == '/'; });
    const std::string_view token(rest.begin(), end);
    const bool ends_clause =
        (end != rest.end() && *end == '\n') ||
        (!token.empty() && contains(".,;:!?|)", token.substr(token.size() - 1)));
    rest = {end == rest.end() ? end : end + 1, rest.end()};
    const std::string_view word = trim(token, ".,;:!?\"'`*_()[]{}|$%#");
    if (word.empty() && ends_clause) since_negation = 100;
    if (word.empty()) continue;
    const std::string folded = text::fold(word);
    add_choices(token, folded, *this);
    const Special* known = special(folded);
    found.clear();
    if (known != nullptr && known->is_negation) {
      since_negation = 0;
    } else if (const bool is_digits = is_digit(word[0]) && word.find_first_not_of("0123456789.,") ==
                                                               std::string_view::npos;
               is_digits || known != nullptr) {
      numbers.push_back(found.emplace_back(
          static_cast<text::Term>(stable_hash(is_digits ? plain_number(word) : known->number))));
    } else {
      text::append_terms(word, language, found);
      const bool is_capital =
          is_upper(word[0]) || (!text::starts_in_lower_case(word) && folded != word);
      if (std::ranges::any_of(word, is_digit) && found.size() == 1) numbers.push_back(found[0]);
      if (is_capital && !opens) names.insert(names.end(), found.begin(), found.end());
      if (is_capital && opens && terms.empty() && !found.empty()) opening = found[0];
    }
    for (const text::Term term : found) {
      if (since_negation == 0) denied.push_back(term);
      if (since_negation++ < 4) near_denial.push_back(term);
      terms.push_back(term);
    }
    if (ends_clause) since_negation = 100;
    opens = ends_clause && !token.ends_with(',');
  }
  for (Terms* set : {&terms, &numbers, &names, &denied, &near_denial}) make_set(*set);
}

std::string one_a_line(std::string_view text) {
  static const text::Regex kWrap(R"(([^\n|])\n[ \t]*([^\n\s|*#\d-]))");
  static const text::Regex kOtherSpace(R"([^\PZ ])");
  static const text::Regex kBut(",? but ");
  return kBut.replace(kWrap.replace(kOtherSpace.replace(text, " "), R"(\1 \2)"), ",\n\n");
}

std::vector<Statement> statements_in(std::string_view text, const std::string& language) {
  std::vector<Statement> statements;
  const std::string lines = one_a_line(text);
  for (const std::string_view sentence : text::sentences(lines)) {
    if (statements.emplace_back(sentence, language).terms.empty()) statements.pop_back();
  }
  return statements;
}

bool differ_in_unit(const Statement& a, const Statement& b) {
  return choose_apart(a, b, 0) || choose_apart(a, b, 1);
}

double share_in(const Terms& whole, const Terms& part) {
  return part.empty() ? 0
                      : static_cast<double>(text::count_shared(part, whole)) /
                            static_cast<double>(part.size());
}

const char* conflict_with(const std::vector<const Statement*>& sources, const Statement& claim,
                          const Terms& given) {
  const Terms plain = text::without(text::without(claim.terms, claim.numbers), claim.names);
  const char* conflict = nullptr;
  std::size_t closest = 0;
  for (const Statement* each : sources) {
    const Statement& source = *each;
    const std::size_t shared = text::count_shared(claim.terms, source.terms);
    // All but one of its words, most of those that are neither names nor numbers, or all of the
    // source.
    if (shared == 0 || shared < closest ||
        (shared + 1 < claim.terms.size() &&
         (shared < 2 || (share_in(source.terms, plain) < 0.8 &&
                         (shared < 3 || share_in(claim.terms, source.terms) < 0.9)))))
      continue;
    const char* found = difference(source, claim, given);
    conflict = shared > closest || found == nullptr ? found : conflict;
    closest = shared;
  }
  return conflict;
}

}  // namespace goldsmith::scoring
