#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"
#include "scoring/traffic/trend.h"
#include "text/records.h"
#include "text/regex.h"
#include "text/unicode.h"
#include "text/values.h"

namespace goldsmith::scoring {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view kTime = "time timestamp date datetime when at";
constexpr std::string_view kWhat =
    "event description change what name text message title label note";

}  // namespace

std::vector<Change> read_events(const fs::path& file, const std::string& encoding) {
  const std::string bytes = read_user_file(file);
  std::string place;
  try {
    const text::Records records(text::decode_text(bytes, encoding), [](const text::Cells& cells) {
      return std::ranges::any_of(cells,
                                 [](auto& name) { return one_of(text::snake_case(name), kTime); });
    });
    std::vector<std::pair<std::string, std::string>> entries;
    traces::DayOrder order = traces::DayOrder::unknown;
    for (std::size_t i = 0; i < records.size(); ++i) {
      place = records.place_of(i) + ": ";
      const Json given = records.at(i);
      Json record;
      for (const auto& field : given.items()) record[text::snake_case(field.key())] = field.value();
      const auto& [time, what] = entries.emplace_back(text::as_text(text::member(record, kTime)),
                                                      text::as_text(text::member(record, kWhat)));
      if (time.empty() || what.empty())
        throw InputError("give each event a 'time' and a 'description'");
      order = std::max(order, traces::order_shown_by(time));
    }
    std::vector<Change> events;
    for (const auto& [time, what] : entries) {
      place = records.place_of(events.size()) + ": ";
      static const text::Regex kHasClock(R"(:|^[\d.]{9,}$)");
      const bool has_clock =
          kHasClock.found_in(time) && traces::order_shown_by(time) == traces::DayOrder::unknown;
      events.push_back({.time = traces::parse_time(time, order),
                        .window = has_clock || contains(time, ":") ? 1h : 24h,
                        .to = text::single_line(what)});
    }
    return events;
  } catch (const text::NoHeader& columns) {
    throw InputError("{}: give it the columns 'time' and 'description'. {}", file.string(),
                     columns.what());
  } catch (const InputError& error) {
    throw InputError("{}: {}{}", file.string(), place, error.what());
  }
}

}  // namespace goldsmith::scoring
