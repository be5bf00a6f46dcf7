#include <memory>

#include "base/strings.h"
#include "cli/output.h"
#include "cli/selectors.h"
#include "text/unicode.h"

namespace goldsmith::cli {

Action list_command(Options& options) {
  auto selectors = std::make_shared<Selectors>();
  selectors->declare_with_versions(options);
  return [selectors](const Context& context) {
    const auto dataset = dataset::Dataset::open(context.dataset);
    const dataset::Slice slice = select_and_say(dataset, selectors->selection(), context.reporter);
    if (context.json) {
      write_data(to_rows_file(slice.rows));
      return Exit::ok;
    }
    const std::size_t width = terminal_width();
    for (const Row& row : slice.rows) {
      const std::string line =
          fmt::format("{}  {:<13}  {}", row.id, name_of(row.kind), text::single_line(row.question));
      print_line(width > 0 ? text::shorten(line, width) : line);
    }
    if (slice.rows.empty()) context.reporter.note("No row matches.");
    return Exit::ok;
  };
}

}  // namespace goldsmith::cli
