#include "traces/time.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <charconv>

#include "base/error.h"
#include "base/strings.h"
#include "text/regex.h"
#include "text/unicode.h"

namespace goldsmith::traces {
namespace {

namespace chrono = std::chrono;

const text::Regex& year_last() {
  static const text::Regex kDate(R"(^(\d\d?)([-/.])(\d\d?)[-/.](\d{4}|\d\d)\b)");
  return kDate;
}

int number(std::string_view digits) {
  int value = 0;
  std::from_chars(digits.begin(), digits.end(), value);
  return value;
}

// Between 1973 and 2286, the size of a count tells its unit.
std::optional<Time> from_count(std::string_view text) {
  if (std::int64_t whole = 0; text.size() > 17 &&
                              std::from_chars(text.begin(), text.end(), whole).ptr == text.end() &&
                              whole > 0)
    return Time(chrono::microseconds(whole / 1000));
  double count = 0;
  if (std::from_chars(text.begin(), text.end(), count).ptr != text.end() ||
      !(count >= 1e8 && count < 1e19))
    return std::nullopt;
  const double micros = count < 1e11   ? count * 1e6
                        : count < 1e14 ? count * 1e3
                        : count < 1e17 ? count
                                       : count / 1e3;
  return Time(chrono::microseconds(static_cast<std::int64_t>(micros)));
}

// Takes the date off the front of `text`.
chrono::year_month_day take_date(std::string_view& text, DayOrder order) {
  static const text::Regex kYearFirst(R"(^(\d{4})(?:[-/.](\d\d?)[-/.](\d\d?)|(\d\d)(\d\d)))");
  static const text::Regex kNamed(
      R"(^(?:[A-Za-z]+,? )?(?:(\d\d?)[ /-]([A-Za-z]{3})[a-z]*\.?|([A-Za-z]{3})[a-z]*\.? (\d\d?)(?:st|nd|rd|th)?),?[ /-](\d{4}))");
  const auto date = [&](const text::Match& match, int year, int month, int day) {
    text.remove_prefix(match[0].size());
    return chrono::year(year < 100 ? 2000 + year : year) / month / day;
  };
  if (const text::Match match = kYearFirst.find(text))
    return date(match, number(match[1]), number(match[2]) + number(match[4]),
                number(match[3]) + number(match[5]));
  if (const text::Match match = kNamed.find(text)) {
    const auto months = split("jan feb mar apr may jun jul aug sep oct nov dec", ' ');
    const auto month =
        std::ranges::find(months, ascii_lower(match[2].empty() ? match[3] : match[2]));
    return date(match, number(match[5]), static_cast<int>(month - months.begin()) + 1,
                number(match[1]) + number(match[4]));
  }
  const text::Match match = year_last().find(text);
  if (!match) return {};
  const int first = number(match[1]);
  const int second = number(match[3]);
  if (const DayOrder own = order_shown_by(text); own != DayOrder::unknown) order = own;
  if (order == DayOrder::unknown && first != second)
    throw InputError(
        "the date {} may have the day or the month first. Write dates as in 2026-07-20.", match[0]);
  return order == DayOrder::day_first ? date(match, number(match[4]), second, first)
                                      : date(match, number(match[4]), first, second);
}

}  // namespace

DayOrder order_shown_by(std::string_view text) {
  const text::Match match = year_last().find(trim(text));
  if (!match) return DayOrder::unknown;
  if (number(match[3]) > 12) return DayOrder::month_first;
  return number(match[1]) > 12 || match[2] == "." ? DayOrder::day_first : DayOrder::unknown;
}

Time parse_time(std::string_view text, DayOrder order) {
  static const text::Regex kClock(
      R"((?i)^(?:(?:[T :_]|, | at )(\d\d?):?(\d\d)(?::?(\d\d)(?:[.,](\d+))?)? ?([AP]M)?)? ?(?:Z|UTC|GMT)?(?:([+-])(\d\d):?(\d\d)?)?(?: UTC)?$)");
  std::string_view rest = trim(text);
  if (const std::optional<Time> time = from_count(rest)) return *time;
  const chrono::year_month_day date = take_date(rest, order);
  const text::Match clock = kClock.find(rest);
  if (!date.ok() || !clock || number(clock[1]) > 24 || number(clock[2]) > 59)
    throw InputError("'{}' is not a time. Write times as in 2026-07-20T13:31:26Z.",
                     text::shorten(text, 40));
  int hour = number(clock[1]);
  if (!clock[5].empty()) hour = (hour % 12) + (ascii_lower(clock[5]) == "pm" ? 12 : 0);
  const chrono::minutes zone((clock[6] == "-" ? -1 : 1) *
                             ((60 * number(clock[7])) + number(clock[8])));
  return chrono::sys_days(date) + chrono::hours(hour) + chrono::minutes(number(clock[2])) - zone +
         chrono::seconds(number(clock[3])) +
         chrono::microseconds(number((std::string(clock[4]) + "000000").substr(0, 6)));
}

Time parse_since(std::string_view text) {
  static const text::Regex kAge(R"((?i)^(\d{1,5}) ?(m|min|minutes?|h|hours?|d|days?|w|weeks?)$)");
  const text::Match age = kAge.find(trim(text));
  try {
    if (!age) return parse_time(text);
  } catch (const InputError&) {
    throw InputError("--since: give an age such as 7d or 12h, or a time such as 2026-07-20");
  }
  const char unit = ascii_lower(age[2])[0];
  const chrono::minutes each(unit == 'm' ? 1 : unit == 'h' ? 60 : unit == 'd' ? 1440 : 10080);
  return chrono::floor<chrono::seconds>(chrono::system_clock::now()) - (number(age[1]) * each);
}

std::string to_rfc3339(Time time) {
  return fmt::format("{:%FT%TZ}",
                     fmt::gmtime(chrono::floor<chrono::seconds>(time).time_since_epoch().count()));
}

}  // namespace goldsmith::traces
