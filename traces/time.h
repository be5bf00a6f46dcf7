#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace goldsmith::traces {

using Time = std::chrono::sys_time<std::chrono::microseconds>;

// Whether 03/04/2026 is in April or in March. A whole file has one order, which any date in it with
// a day above 12 shows.
enum class DayOrder : std::uint8_t { unknown, day_first, month_first };
DayOrder order_shown_by(std::string_view text);

// RFC 3339, the usual spellings of spreadsheets and logs, or seconds to nanoseconds since 1970.
// Without a zone, it is UTC. Throws InputError for anything else, or if it is ambiguous.
Time parse_time(std::string_view text, DayOrder order = DayOrder::unknown);

// "7d", "12h", "30m" or "2w" before now, or else a time.
Time parse_since(std::string_view text);

// "2026-07-20T13:31:26Z".
std::string to_rfc3339(Time time);

}  // namespace goldsmith::traces
