#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "cli/output.h"
#include "cli/selectors.h"
#include "dataset/export/formats.h"

namespace goldsmith::cli {
namespace {

struct Arguments {
  Selectors selectors;
  std::string format = "jsonl";
  std::string output;
  std::string name = "golden";
};

Exit run_export(const Arguments& arguments, const Context& context) {
  const dataset::ExportFormat& format = dataset::export_format(arguments.format);
  const bool to_file = !arguments.output.empty() && arguments.output != "-";
  if (!to_file && (format.is_folder || (context.json && format.name != "jsonl")))
    throw InputError("name a {} to write with -o", format.is_folder ? "folder" : "file");
  const auto dataset = dataset::Dataset::open(context.dataset);
  if (to_file) dataset.require_outside(arguments.output);
  const dataset::Slice slice =
      select_and_say(dataset, arguments.selectors.selection(), context.reporter);
  if (context.json && !to_file) {
    write_data(to_rows_file(slice.rows));
    return Exit::ok;
  }
  const dataset::Selection selection = arguments.selectors.selection();
  const dataset::Exported exported =
      format.write({slice, !selection.is_tuning(), arguments.output.ends_with(".jsonl"),
                    arguments.name, selection.seed});
  const std::vector<std::string> losses = dataset::losses_in(format, slice.rows, exported);
  for (const std::string& loss : losses) context.reporter.note(loss);
  if (!to_file) {
    write_data(exported.file);
    return Exit::ok;
  }
  format.is_folder ? write_user_folder(arguments.output, exported.folder)
                   : write_user_file(arguments.output, exported.file);
  const std::size_t rows = slice.rows.size() - exported.left_out;
  context.reporter.note(fmt::format("Wrote {} to {}.", counted(rows, "row"), arguments.output));
  if (context.json)
    print_json({{"rows", rows},
                {"withheld", slice.withheld},
                {"left_out", exported.left_out},
                {"notes", losses}});
  return Exit::ok;
}

}  // namespace

Action export_command(Options& options) {
  auto arguments = std::make_shared<Arguments>();
  options.text("--format", arguments->format,
               "jsonl, csv, ragas, deepeval, promptfoo, braintrust, langfuse, langsmith, beir, "
               "trec, huggingface, chat, triplets, fixtures or overlay");
  options.text("-o,--output", arguments->output,
               "The file or folder to write (default: standard output)");
  options.text("--name", arguments->name,
               "The dataset's name in Langfuse, LangSmith or Hugging Face");
  arguments->selectors.declare_with_versions(options);
  return [arguments](const Context& context) { return run_export(*arguments, context); };
}

}  // namespace goldsmith::cli
