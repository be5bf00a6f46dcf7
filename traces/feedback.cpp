#include "traces/feedback.h"

#include <charconv>
#include <cmath>
#include <numeric>

#include "base/error.h"
#include "base/strings.h"
#include "text/regex.h"
#include "text/unicode.h"
#include "text/values.h"

namespace goldsmith::traces {

std::optional<double> number_in(std::string_view value) {
  const std::string word = replace_all(ascii_lower(trim(value, " +")), ",", ".");
  if (word == "true" || word == "false") return word == "true" ? 1 : 0;
  double number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  return error == std::errc{} && *end == '\0' && std::isfinite(number) ? std::optional(number)
                                                                       : std::nullopt;
}

void Scale::add(double value) {
  has_negatives_ = has_negatives_ || value < 0;
  ++counts_.at(value <= 1 ? 0 : value <= 5 ? 1 : value <= 10 ? 2 : 3);
}

// A slip of the hand must not turn every good rating into a complaint, so a scale needs its share.
bool Scale::is_low(double value) const {
  constexpr std::size_t kOneIn = 20;
  const std::size_t all = std::reduce(counts_.begin(), counts_.end());
  if (counts_[3] * 2 > all) return value <= 40;
  if (counts_[2] * kOneIn > all) return value <= 4;
  if (counts_[1] * kOneIn > all) return value <= 2;
  return value < (has_negatives_ ? 0 : 0.5);
}

bool is_negative(std::string_view value, const Scale& scale) {
  static const text::Regex kComplaint(
      R"((?i)👎|^\s*(?:no|n|neg|-|down)\s*$|thumbs?.?down|down.?vote|dislike|negative|\bbad\b|wrong|incorrect|inaccurate|unhelpful|useless|\bpoor|fail|outdated|irrelevant|(?:dis|un)satisfied|unhappy|(?:not|n['’]t).(?:help|right|correct|good|useful|true|answer|work))");
  static const text::Regex kOutOf(R"((?i)^\s*(\d+) ?(?:(?:/|of|out of) ?(\d+)|stars?))");
  if (const text::Match stars = kOutOf.find(value)) {
    Scale stated;
    stated.add(number_in(stars[2]).value_or(5));
    return is_negative(stars[1], stated);
  }
  const std::optional<double> number = number_in(value);
  return number ? scale.is_low(*number) : kComplaint.found_in(value);
}

Condition::Condition(const std::string& given) {
  static const text::Regex kForm(
      R"(^\s*([^<>=!]*[^<>=!\s])\s*(<=|>=|<|>|==?|!=)\s*([^<>=]*[^<>=\s])\s*$)");
  const text::Match parts = kForm.find(given);
  if (!parts || (parts[2].find_first_of("<>") == 0 && !number_in(parts[3])))
    throw InputError(
        "--fail-when: write a score's name and a limit, as in 'helpfulness<0.5' or 'verdict=bad'");
  text_ = fmt::format("{}{}{}", parts[1], parts[2], parts[3]);
  name_ = text::snake_case(parts[1]);
  relation_ = parts[2];
  value_ = trim(parts[3], "\"'");
}

bool Condition::names(std::string_view score) const { return text::snake_case(score) == name_; }

bool Condition::holds_for(const Score& score) const {
  if (!names(score.name)) return false;
  const std::optional<double> value = number_in(score.value);
  const std::optional<double> limit = number_in(value_);
  // A score may come with both a number and a label.
  if (value.has_value() != limit.has_value()) return false;
  const bool is_equal = value ? value == limit : text::fold(score.value) == text::fold(value_);
  if (relation_ == "!=") return !is_equal;
  return is_equal ? relation_.ends_with('=') : relation_[0] == (value < limit ? '<' : '>');
}

}  // namespace goldsmith::traces
