#include "traces/redaction/values.h"

#include <arpa/inet.h>

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "text/regex.h"

namespace goldsmith::traces {
namespace {

using text::Regex;

std::size_t digits_in(std::string_view value) {
  return static_cast<std::size_t>(std::ranges::count_if(value, is_digit));
}

bool always(std::string_view /*text*/, std::string_view /*value*/) { return true; }

template <std::size_t Least>
bool has_digits(std::string_view /*text*/, std::string_view value) {
  return digits_in(value) >= Least;
}

bool is_code(std::string_view /*text*/, std::string_view value) {
  static const Regex kDate(R"(^(?:\d{4}-\d\d?-\d\d?|\d\d?-\d\d?-\d{4})$)");
  return value.size() >= 6 && digits_in(value) >= 3 && !kDate.found_in(value);
}

bool is_no_word(std::string_view /*text*/, std::string_view value) {
  static const Regex kWord(R"(^(?:\pL[\p{Ll}'’-]*|\p{Lu}+)$|^[\[<{$*])");
  return !kWord.found_in(value);
}

// Random text changes between letters, capitals and digits every few characters. Long names in code
// change too, but have whole words between.
bool looks_random(std::string_view /*text*/, std::string_view value) {
  std::size_t changes = 0;
  std::size_t words = 0;
  for (std::size_t i = 1; i < value.size(); ++i) {
    const char a = value[i - 1];
    const char b = value[i];
    changes += (is_lower(a) && is_upper(b)) || (is_letter(a) && is_digit(b)) ||
                       (is_digit(a) && is_letter(b))
                   ? 1
                   : 0;
    words += !is_lower(a) && is_lower(b) ? 1 : 0;
  }
  return changes >= std::max<std::size_t>(6, value.size() / 6) &&
         static_cast<std::size_t>(std::ranges::count_if(value, is_lower)) < 3 * words + 3;
}

// In scheme://user:password@host, the host is no one's address.
bool is_no_login(std::string_view text, std::string_view value) {
  static const Regex kLogin(R"(://[^\s/@]*:$)");
  static const Regex kImage(R"(@\dx\.\w+$)");
  return !kLogin.found_in(lead_up_to(text, value)) && !kImage.found_in(value);
}

// Whatever looks like a password, in the rest of a sentence that speaks of one.
void find_passwords(std::string_view text, std::vector<Found>& found) {
  static const Regex kRest(
      R"((?i)(?:pass(?:word|wd|wort|code|phrase)|\bpwd?\b|mot de passe|contraseña|senha|wachtwoord|пароль|credentials|(?:log|sign)\w* ?in with|secret\b)((?:[^.?\n]|[.?]\S){1,120}))");
  static const Regex kLikeOne(
      R"(^[^\[<{]*(?:\pL[\d!#$%&*@^+]+[\pL\d!#$%&*@^+]|[\d!#$%&*@^+]\pL|\pL{3}\d)|^\d{6,}$)");
  for (const text::Match& rest : kRest.find_all(text)) {
    for (const std::string_view piece : split(rest[1], ' ')) {
      if (const std::string_view word = trim(piece, "\"'`,;:=()");
          word.size() >= 6 && kLikeOne.found_in(word) && !contains(word, "://"))
        found.push_back({word, "SECRET"});
    }
  }
}

bool is_ipv4(std::string_view text, std::string_view value) {
  static const Regex kVersion(
      R"((?i)\b(?:v|ver|versions?|release|build|firmware|driver|patch|sdk|section|clause|(?:up|down)(?:grad|dat)\w+ (?:from|to))\W{0,3}(?:is |[\d.]+ (?:to|and|or) )?$)");
  in_addr address{};
  return inet_pton(AF_INET, std::string(value).c_str(), &address) == 1 && value != "0.0.0.0" &&
         value != "127.0.0.1" &&
         (value.starts_with("192.168.") || !kVersion.found_in(lead_up_to(text, value)));
}

bool is_ipv6(std::string_view /*text*/, std::string_view value) {
  in6_addr address{};
  return value.size() > 5 && digits_in(value) > 0 &&
         inet_pton(AF_INET6, std::string(value).c_str(), &address) == 1;
}

struct Rule {
  const char* kind;
  Regex pattern;  // The value is its last group, or else all of it.
  bool (*accepts)(std::string_view text, std::string_view value) = always;
};

const auto& rules() {
  static const std::array kRules{
      Rule{"SECRET", Regex(R"((?s)-----BEGIN [A-Z ]*PRIVATE KEY.*?(?:-----END [A-Z ]*-----|$))")},
      Rule{"SECRET", Regex(R"(://([^\s/:@]*:[^\s/@]+)@)")},
      Rule{
          "EMAIL",
          Regex(
              R"([\p{Latin}\p{Cyrillic}\p{Greek}\w][\p{Latin}\p{Cyrillic}\p{Greek}\w.%+'\\-]*(?:@|＠|%40|&#64;)[\p{Latin}\p{Cyrillic}\d-]+(?:\.[\p{Latin}\p{Cyrillic}\d-]+)*\.[\p{Latin}\p{Cyrillic}]{2,})"),
          is_no_login},
      Rule{
          "EMAIL",
          Regex(
              R"((?i)\w[\w.+-]*(?:(?: dot \w+)* at [\w-]+(?: dot \w+)? dot (?:com|net|org|edu|gov|[a-z]{2})\b|(?:[._]\w+|\d) at [\w-]+(?:\.[\w-]+)?\.(?:com|net|org|edu|gov|[a-z]{2})\b|(?: ?[\[(]at[\])] ?| @ )[\w-]+(?:(?: ?[\[(]dot[\])] ?| dot |\.)[a-z]{2,})+))")},
      Rule{
          "SECRET",
          Regex(
              R"(\b(?:(?:[spr]k|gh[pousr]|github_pat|glpat|xox[abposr]|hf|npm|whsec|lsv2|gsk|pypi)[-_][\w-]{12,}|(?:AKIA|ASIA)[A-Z0-9]{12,}|AIza[\w-]{20,}|eyJ[\w-]{6,}\.[\w-]{2,}(?:\.[\w-]*)?))"),
          [](std::string_view, std::string_view value) {
            return digits_in(value) > 0 || std::ranges::any_of(value, is_upper) ||
                   value.size() - value.find_last_of("-_") > 16;
          }},
      Rule{"SECRET", Regex(R"((?i)\b(?:bearer|authorization: \w+) +([\w.~+/=-]{7,}[\w=]))"),
           is_no_word},
      Rule{
          "SECRET",
          Regex(
              R"((?i)(?:pass(?:word|wd|wort|code|phrase)|\bpwd?|contraseña|пароль)["']? ?[:=] ?["']?([^\s"'&\[<{$*][^\s"'&]*[^\s"'&.,;?]))"),
          [](std::string_view, std::string_view value) {
            return !one_of(ascii_lower(value),
                           "required invalid incorrect expired missing null none");
          }},
      Rule{
          "SECRET",
          Regex(
              R"((?i)(?:token|key|secret|signature|sig|cookie)(?: is| was)?["']?[ :=]+["']?([\w.~+/=-]{9,}[\w=]))"),
          has_digits<2>},
      Rule{
          "SECRET",
          Regex(
              R"((?i)\b(?:pin|cvv|cvc|otp|(?:verification|security|one-time|2fa|sms) code)\b[^\d.?!\n]{0,30}(\d{3,8})\b)")},
      Rule{
          "BANK_ACCOUNT",
          Regex(
              R"(\b(?i:[a-z]{2}\d\d[ -]?[a-z\d]{4})(?:[ -]?[A-Z\d]{4}){1,6}(?:[ -]?[A-Z]?\d[A-Z\d]{0,2})?\b)"),
          has_digits<10>},
      Rule{
          "CARD",
          Regex(
              R"((?i)(?:(?:card|visa|amex|account|ssn)[^\d.?!\n]{0,15} end(?:s|ing) (?:in |with )?|\blast (?:four|4)(?: digits| of)[^\d.?!\n]{0,30}|[*x•]{4}[ -]?)(\d{4})\b)")},
      // Britain, Spain, Italy, India and China. The others are digits alone.
      Rule{
          "NATIONAL_ID",
          Regex(
              R"((?i)\b(?:[a-z]{2} ?\d\d ?\d\d ?\d\d ?[a-d]|(?-i:(?:\d{8}|[XYZ]-?\d{7})-?[A-Z])|[a-z]{6}\d\d[a-z]\d\d[a-z]\d{3}[a-z]|(?-i:[A-Z]{5}\d{4}[A-Z])|\d{17}x)\b)")},
      Rule{
          "NATIONAL_ID",
          Regex(
              R"((?i)\b(?:passport|reisepass|passeport|pasaporte|driv\w+(?:'s)? licen[cs]e|(?:national|tax|personal) id|id card|curp|nric)\b(?:[^\d.?!\n]|\bno\.){0,45}?\b([a-z]*-?\d[a-z\d-]{4,19})\b)"),
          is_code},
      Rule{"IP_ADDRESS",
           Regex(R"((?:^|[^\w.]|\D\.)((?:\d{1,3}\.){3}\d{1,3})(?:\.?$|\.\D|[^\w.]|_))"), is_ipv4},
      Rule{
          "IP_ADDRESS",
          Regex(
              R"((?i)(?:\b[\da-f]{1,4})?(?::[\da-f]{0,4}){1,7}:[\da-f]{1,4}(?:(?:\.\d{1,3}){3})?\b)"),
          is_ipv6},
      Rule{
          "IP_ADDRESS",
          Regex(
              R"((?i)\b(?:(?:[\da-f]{2}[:-]){5}[\da-f]{2}|[\da-f]{4}\.[\da-f]{4}\.[\da-f]{4})\b)")},
      Rule{"ID", Regex(R"((?i)\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b)")},
      Rule{"SECRET", Regex(R"([A-Za-z\d+/_-]{20,}={0,2})"), looks_random},
      Rule{"SECRET", Regex(R"([A-Za-z\d]{20,})"), looks_random},
  };
  return kRules;
}

// Latin, Greek, Cyrillic and their neighbours: the scripts that put spaces between words.
bool opens_letter(char c) {
  return is_letter(c) || is_digit(c) ||
         (static_cast<unsigned char>(c) >= 0xc3 && static_cast<unsigned char>(c) <= 0xd7);
}

}  // namespace

bool stands_apart(std::string_view text, std::string_view part) {
  const std::size_t begin = text::begin_in(text, part);
  const std::size_t end = text::end_in(text, part);
  const bool follows_letter =
      begin > 0 && (opens_letter(text[begin - 1]) ||
                    (begin > 1 && text[begin - 2] < 0 && opens_letter(text[begin - 2])));
  return !(follows_letter && opens_letter(part[0])) &&
         (end == text.size() || !opens_letter(text[end]));
}

std::string_view lead_up_to(std::string_view text, std::string_view part) {
  constexpr std::size_t kReach = 40;
  const std::size_t begin = text::begin_in(text, part);
  return text.substr(begin - std::min(begin, kReach), std::min(begin, kReach));
}

std::vector<Found> values_in(std::string_view text) {
  std::vector<Found> found;
  for (const Rule& rule : rules()) {
    for (std::size_t from = 0; const text::Match match = rule.pattern.find(text, from);) {
      const std::string_view value = match.groups.back();
      if (rule.accepts(text, value))
        found.push_back({value, rule.kind,
                         rule.accepts == looks_random || rule.kind == std::string_view("ID")});
      from = text::end_in(text, value);
    }
  }
  find_passwords(text, found);
  find_numbers(text, found);
  return found;
}

}  // namespace goldsmith::traces
