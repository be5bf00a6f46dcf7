#include "cli/chart.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "cli/output.h"
#include "text/unicode.h"

namespace goldsmith::cli {
namespace {

using dataset::Count;

std::size_t label_width(std::span<const Count> counts) {
  const std::size_t room =
      terminal_width() == 0 ? 60 : std::max<std::size_t>(terminal_width(), 60) - 46;
  std::size_t width = 1;
  for (const Count& count : counts) width = std::max(width, text::display_width(count.name));
  return std::min(width, room);
}

void print_bars(std::span<const Count> counts, std::size_t width) {
  constexpr std::size_t kLongestBar = 20;
  std::size_t most = 1;
  for (const Count& count : counts) most = std::max(most, count.rows);
  for (const Count& count : counts) {
    std::string bar;
    for (std::size_t i = 0; i < ((count.rows * kLongestBar) + most - 1) / most; ++i) bar += "█";
    print("  {} {} {:>4}{}", padded(count.name, width), padded(bar, kLongestBar), count.rows,
          count.passages > 0 ? "  of " + counted(count.passages, "passage") : "");
  }
}

}  // namespace

void print_chart(std::string_view title, std::span<const Count> counts) {
  print_line(title);
  print_bars(counts, label_width(counts));
}

void print_coverage(std::string_view title, std::span<const Count> counts, std::size_t most) {
  const auto covered = static_cast<std::size_t>(
      std::ranges::count_if(counts, [](const Count& c) { return c.rows > 0; }));
  const auto print_some = [&](std::span<const Count> part) {
    const std::span<const Count> shown = part.first(std::min(most, part.size()));
    print_bars(shown, label_width(counts));
    if (shown.size() < part.size())
      print("  … and {} more (--all shows them)", part.size() - shown.size());
  };
  print("{}: {} of {} have rows", title, covered, counts.size());
  print_some(counts.first(covered));
  if (covered == counts.size()) return;
  print("{} with no question yet:", title);
  print_some(counts.subspan(covered));
}

Json coverage_json(std::span<const Count> counts) {
  Json array = Json::array();
  for (const Count& count : counts) {
    array.push_back({{"name", count.name}, {"rows", count.rows}, {"passages", count.passages}});
  }
  return array;
}

}  // namespace goldsmith::cli
