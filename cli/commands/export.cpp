#include <memory>

#include "base/strings.h"
#include "cli/output.h"
#include "cli/selectors.h"

namespace goldsmith::cli {
namespace {

struct Arguments {
  Selectors selectors;
  std::string format = "jsonl";
  std::string output;
};

}  // namespace

Action export_command(Options& options) {
  auto arguments = std::make_shared<Arguments>();
  options.text("--format", arguments->format, "The file format");
  options.text("-o,--output", arguments->output, "The file to write (default: standard output)");
  arguments->selectors.declare(options);
  return [arguments](const Context& context) {
    if (ascii_lower(arguments->format) != "jsonl")
      throw InputError("--format: '{}' is not one of: jsonl", arguments->format);
    const dataset::Slice slice = arguments->selectors.select(context);
    const bool to_file = !arguments->output.empty() && arguments->output != "-";
    if (context.json && !to_file) {
      write_out(to_rows_file(slice.rows));
      return Exit::ok;
    }
    std::string lines;
    for (const Row& row : slice.rows) lines.append(to_json_line(row)) += '\n';
    if (!to_file) {
      write_out(lines);
      return Exit::ok;
    }
    write_user_file(arguments->output, lines);
    context.reporter.note(
        fmt::format("Wrote {} to {}.", counted(slice.rows.size(), "row"), arguments->output));
    if (context.json) print(R"({{"rows": {}, "withheld": {}}})", slice.rows.size(), slice.withheld);
    return Exit::ok;
  };
}

}  // namespace goldsmith::cli
