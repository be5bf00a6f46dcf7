#include "generator/model/agreement.h"

#include <algorithm>
#include <set>

#include "base/strings.h"
#include "generator/english/polarity.h"
#include "text/regex.h"
#include "text/segment.h"

namespace goldsmith::generator {
namespace {

std::set<std::string> numbers_in(std::string_view text) {
  static const text::Regex kNumber(R"(\pN+(?:[.,]\pN+)*)");
  std::set<std::string> numbers;
  for (const text::Match& number : kNumber.find_all(text))
    numbers.insert(replace_all(number[0], ",", ""));
  return numbers;
}

bool has_numbers_of(std::string_view whole, std::string_view part) {
  return std::ranges::includes(numbers_in(whole), numbers_in(part));
}

// The share of `part`'s terms that `whole` holds.
double held(std::string_view whole, std::string_view part, const std::string& language) {
  const text::Terms terms = text::term_set(part, language);
  if (terms.empty()) return 0;
  return static_cast<double>(text::count_shared(terms, text::term_set(whole, language))) /
         static_cast<double>(terms.size());
}

bool denies(const std::string& text) {
  static const text::Regex kDenial(
      R"((?i)\b(?:no|not|never|cannot|none|nothing|without)\b|n['’]t\b)");
  return kDenial.found_in(text);
}

}  // namespace

bool answers_agree(const Candidate& candidate, const std::string& answer, const std::string& key,
                   const Corpus& corpus) {
  const Row& row = candidate.row;
  const std::string own = candidate.key + " " + row.answer;
  const std::string blind = key + " " + answer;
  std::string known =
      blind + " " + row.question + " " + corpus.outline_of(candidate.passage()).title;
  for (const Evidence& place : row.evidence) known += " " + place.quote;
  if (!has_numbers_of(known, row.answer) || held(known + " yes no", row.answer, row.language) < 0.6)
    return false;

  const auto own_polarity = english::polarity_of(candidate.key);
  const auto blind_polarity = english::polarity_of(key);
  if (own_polarity && blind_polarity) return own_polarity == blind_polarity;
  if (!has_numbers_of(blind + " " + row.question, candidate.key) ||
      !has_numbers_of(own + " " + row.question, key))
    return false;
  if ((denies(candidate.key) && !denies(blind)) || (denies(key) && !denies(own))) return false;
  // A list has to be whole on both sides.
  if (row.kind == Kind::list && held(own + " " + row.question, answer, row.language) < 0.6)
    return false;
  return held(blind, candidate.key, row.language) > 0.5 || held(own, key, row.language) > 0.5;
}

}  // namespace goldsmith::generator
