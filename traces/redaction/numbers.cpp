#include <algorithm>
#include <array>

#include "base/strings.h"
#include "text/regex.h"
#include "text/unicode.h"
#include "traces/redaction/values.h"

namespace goldsmith::traces {
namespace {

using text::Regex;

bool touches_digits(std::string_view text, std::string_view part) {
  const std::size_t begin = text::begin_in(text, part);
  const std::size_t end = text::end_in(text, part);
  const auto is_joint = [&](std::size_t at, std::size_t beyond) {
    return at < text.size() &&
           (is_digit(text[at]) || (contains("-./", text.substr(at, 1)) && beyond < text.size() &&
                                   is_digit(text[beyond])));
  };
  return is_joint(begin - 1, begin - 2) || is_joint(end, end + 1);
}

// The same bytes, with dates, times and amounts crossed out.
std::string without_harmless(std::string_view text) {
  static const Regex kHarmless(
      R"((?i)(?:19|20)\d\d[-/.](?:0?\d|1[0-2])[-/.][0-3]?\d\b(?:[.-]\d{1,2}\b)?|(?:19|20)\d\d-[01]\d-[0-3]\dT|[0-3]?\d[-/.][0-3]?\d[-/.](?:19|20)\d\d|\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?:[+-]\d\d:?\d\d)?)"
      R"(|(?:19|20)\d\d ?[-–/] ?(?:19|20)\d\d|(?:[$€£¥₹]|\b(?:usd|eur|gbp|chf|inr|jpy)) ?(?:\d{1,3}(?:[ ,.]\d{3})+\b|\d+)(?:[.,]\d\d?\b)?)"
      R"(|\b(?:\d{1,3}(?:[ ,.]\d{3})+|\d+)(?:[.,]\d\d?)? ?(?:[€£¥₽円元%]|(?:usd|eur|euros?|dollars|gbp|chf|kr|[kmg]i?b|bytes|ms|seconds|tokens|rows)\b)|\bisbn\W{1,3}[\d-]+|\bcve-\d+-\d+)");
  std::string shadow(text);
  for (const text::Match& match : kHarmless.find_all(text)) {
    if (!touches_digits(text, trim_end(match[0], "T")))
      shadow.replace(text::begin_in(text, match[0]), match[0].size(), match[0].size(), 'x');
  }
  return shadow;
}

bool passes_luhn(std::string_view digits) {
  int sum = 0;
  for (std::size_t i = 0; i < digits.size(); ++i) {
    const int digit = digits[digits.size() - 1 - i] - '0';
    sum += i % 2 == 0 ? digit : (digit * 2 % 10) + (digit / 5);
  }
  return sum % 10 == 0;
}

// Null unless the words before a number say what it is. The nearest decides.
const char* kind_named_in(std::string_view lead) {
  static const Regex kCue(
      R"((?i)^(?s:.*)(?:\b(?:(phone|tel|telefon\w*|mobile|cell|call|text me|fax|whatsapp|reach me|line|téléphone|teléfono|telefone)|(card|visa|mastercard|amex)|(account|acct|konto\w*|routing|sort code|bsb|iban|bank)|(ssn|social security|national|insurance|passport|tax|id|nhs|sin|cpf|aadhaar|bsn|pesel))\b|(電話|电话|手机|телефон)|\b(my number|nummer|num[eé]ro|número))(?:[^\d.?!]|\b(?:no|nr|tel)\.)*$)");
  constexpr std::array kKinds{"PHONE", "CARD", "BANK_ACCOUNT", "NATIONAL_ID", "PHONE", "NUMBER"};
  const text::Match cue = kCue.find(lead);
  for (std::size_t i = 0; cue && i < kKinds.size(); ++i) {
    if (!cue[i + 1].empty()) return kKinds.at(i);
  }
  return nullptr;
}

const char* kind_of(std::string_view number, std::string_view lead) {
  static const Regex kDotted(
      R"(^(?:\d{3}\.\d{3}\.\d{4}|0\d+(?:\.\d{2,}){2,}|(?:\d{4}\.){3}\d{4})$)");
  static const Regex kLocalPhone(R"(^\d{3}-\d\d(?:[1-9]\d|\d[1-9])$)");
  static const Regex kSocialSecurity(R"(^\d{3}[- ]\d\d[- ]\d{4}$)");
  static const Regex kPlainCounts(
      R"(^(?:[1-9]\d{0,3}0{4,}|[1-9]\d\d?000|(?:(?:19|20)[0-3]\d ?)+|\d\d?\.\d\d?(?: \d\d?\.\d\d?)+|\d+00 ?- ?\d+00)$)");
  static const Regex kSmallNumbers(R"(^[1-9]\d?(?: [1-9]\d?)+$)");
  static const Regex kVersion(R"((?i)(?:version|build|release|\bv)\W{0,3}$)");
  const std::string plain = text::fold(number);
  std::string digits = plain;
  std::erase_if(digits, [](char c) { return !is_digit(c); });
  const auto count = static_cast<std::size_t>(
      std::ranges::count_if(text::code_points(plain), [](std::string_view c) {
        return is_digit(c[0]) || c[0] == '\xd9' || c[0] == '\xdb' || c[0] == '\xe0';
      }));
  if (count < 6) return nullptr;
  const bool is_decimal =
      plain.find_first_not_of("0123456789.") == std::string::npos && contains(plain, ".");
  if ((is_decimal && !kDotted.found_in(plain)) || kVersion.found_in(lead)) return nullptr;
  if (plain.starts_with('+') && count >= 7) return "PHONE";
  if (digits.size() >= 13 && digits.size() <= 19 && passes_luhn(digits)) return "CARD";
  if (kSocialSecurity.found_in(plain)) return "NATIONAL_ID";
  if (kPlainCounts.found_in(plain)) return nullptr;
  if (const char* named = kind_named_in(lead)) return named;
  if (kSmallNumbers.found_in(plain)) return nullptr;
  if (kLocalPhone.found_in(plain) || (count == 8 && plain[0] == '0')) return "PHONE";
  if (count < 9) return nullptr;
  return count <= 11 && (count != plain.size() || plain[0] == '0') ? "PHONE" : "NUMBER";
}

}  // namespace

void find_numbers(std::string_view text, std::vector<Found>& found) {
  static const Regex kNumber(
      R"((?:[+＋] ?)?(?:\(\+?\p{Nd}{1,5}\)[\p{Zs}.-]?)?\p{Nd}+(?:(?:[\p{Zs}\p{Pd}./]|  | [-/] | ?\(\p{Nd}{1,4}\) ?-?)\p{Nd}+)*)");
  static const Regex kEnoughDigits(R"(\p{Nd}(?:\P{Nd}{0,3}\p{Nd}){5})");
  static const Regex kInAName(R"([A-Za-z][_-]?$)");
  static const Regex kEndsInDate(
      R"(^(?:\d\d?[.-]){0,3}20[1-3]\d-?[01]\d-?[0-3]\d(?:-?\d{4}|-?\d{6})?$)");
  if (!kEnoughDigits.found_in(text)) return;
  const std::string shadow = without_harmless(text);
  for (const text::Match& match : kNumber.find_all(shadow)) {
    const std::string_view number = text.substr(text::begin_in(shadow, match[0]), match[0].size());
    const std::string_view lead = lead_up_to(text, number);
    // Such as the name of a model.
    if (kInAName.found_in(lead) && kEndsInDate.found_in(number)) continue;
    if (const char* kind = kind_of(number, lead))
      found.push_back({number, kind, kind == std::string_view("NUMBER")});
  }
}

}  // namespace goldsmith::traces
