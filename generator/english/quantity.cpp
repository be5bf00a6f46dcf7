#include "generator/english/quantity.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "text/regex.h"

namespace goldsmith::generator::english {
namespace {

constexpr std::string_view kTimeUnits =
    "millisecond milliseconds ms second seconds minute minutes hour hours day days week weeks "
    "month months year years";
constexpr std::string_view kSizeUnits = "kb mb gb tb kib mib gib tib percent kg km cm mm";
constexpr std::string_view kBounds =
    "up to|at least|at most|no more than|a maximum of|a minimum of|a total of|about|"
    "approximately|around|roughly|only|nearly|more than|over|some";

constexpr std::array<std::pair<std::string_view, int>, 19> kSpelt{{{"two", 2},
                                                                   {"three", 3},
                                                                   {"four", 4},
                                                                   {"five", 5},
                                                                   {"six", 6},
                                                                   {"seven", 7},
                                                                   {"eight", 8},
                                                                   {"nine", 9},
                                                                   {"ten", 10},
                                                                   {"eleven", 11},
                                                                   {"twelve", 12},
                                                                   {"fourteen", 14},
                                                                   {"fifteen", 15},
                                                                   {"twenty", 20},
                                                                   {"thirty", 30},
                                                                   {"forty", 40},
                                                                   {"fifty", 50},
                                                                   {"sixty", 60},
                                                                   {"ninety", 90}}};

// A unit is a known one, or a run of nouns that ends in a plural.
std::optional<Quantity> quantity_at(Phrase phrase, std::size_t at) {
  Quantity quantity{.begin = at, .end = at + 1, .number = &phrase[at]};
  const std::string& text = phrase[at].text;
  if (!is_digit(text[0]) && !is_letter(text[0])) {
    quantity.measure = Measure::money;
    if (starts_with(phrase.subspan(at + 1), "million|billion")) ++quantity.end;
    return quantity;
  }
  quantity.measure = Measure::size;
  if (text.ends_with('%')) return quantity;
  if (at > 0 && (phrase[at - 1].name || phrase[at - 1].is("the version step section")))
    return std::nullopt;
  for (std::size_t end = at + 1; end < std::min(phrase.size(), at + 4); ++end) {
    const Token& token = phrase[end];
    if (!token.is(Class::open) || token.number ||
        token.is("million billion thousand hundred dozen"))
      break;
    if (!token.is(kTimeUnits) && !token.is(kSizeUnits) && !token.word->plural) continue;
    if (!token.is(kSizeUnits))
      quantity.measure = token.is(kTimeUnits) ? Measure::time : Measure::count;
    quantity.end = end + 1;
    quantity.unit = phrase.subspan(at + 1, end - at);
    return quantity;
  }
  return std::nullopt;
}

std::string with_commas(std::string digits) {
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3)
    digits.insert(static_cast<std::size_t>(at), ",");
  return digits;
}

}  // namespace

bool is_year(const Token& token) {
  return token.number && token.text.size() == 4 && token.text >= "1000" && token.text <= "2099" &&
         std::ranges::all_of(token.text, is_digit);
}

bool is_month(const Token& token) {
  return is_upper(token.source[0]) && token.is(
                                          "january february march april may june july august "
                                          "september october november december");
}

std::optional<Quantity> sole_quantity(Phrase phrase) {
  const auto has_digits = [](const Token& t) {
    return t.number || (!t.name && !t.code && is_digit(t.text[0]));
  };
  const auto first = std::ranges::find_if(phrase, &Token::number);
  if (first == phrase.end() || is_year(*first) || std::ranges::count_if(phrase, has_digits) != 1) {
    return std::nullopt;
  }
  auto quantity = quantity_at(phrase, static_cast<std::size_t>(first - phrase.begin()));
  if (!quantity) return std::nullopt;
  const std::size_t at = quantity->begin;
  if (at > 0 && phrase[at - 1].is("or and")) return std::nullopt;
  for (std::size_t length = 1; length <= std::min<std::size_t>(at, 3); ++length) {
    Phrase bound = phrase.subspan(at - length, length);
    if (skip(bound, kBounds) && bound.empty()) {
      quantity->begin = at - length;
      quantity->is_bounded = true;
    }
  }
  return quantity;
}

double value_of(std::string_view number) {
  for (const auto& [word, value] : kSpelt) {
    if (ascii_lower(number) == word) return value;
  }
  number.remove_prefix(std::min(number.size(), number.find_first_of("0123456789")));
  return std::strtod(replace_all(number, ",", "").c_str(), nullptr);
}

std::string rival_number(std::string_view number, std::uint64_t seed) {
  static const text::Regex kParts(R"(^(\D*)([\d,]*\d)(.*)$)");
  const text::Match parts = kParts.find(number);
  if (!parts) {
    const auto* own =
        std::ranges::find(kSpelt, ascii_lower(number), [](auto& e) { return e.first; });
    const std::string rival((own + 2 < kSpelt.end() ? own + 1 + (seed % 2) : own - 2)->first);
    return is_upper(number[0]) ? capitalised(rival) : rival;
  }
  const double value = value_of(parts[2]);
  const bool must_shrink = number.ends_with('%') && value > 50;
  const double scaled = value * (must_shrink ? 0.5 : (seed % 2 == 0 ? 2 : 1.5));
  const double step = value >= 20 && std::fmod(value, 5) == 0 ? 5 : 1;
  const std::string digits =
      fmt::format("{:.0f}", value < 2 ? value + 2 : std::ceil(scaled / step) * step);
  return fmt::format("{}{}{}", parts[1], contains(parts[2], ",") ? with_commas(digits) : digits,
                     parts[3]);
}

std::string rival_year(std::string_view year, std::uint64_t seed) {
  return std::to_string(static_cast<int>(value_of(year)) - 2 - static_cast<int>(seed % 4));
}

}  // namespace goldsmith::generator::english
