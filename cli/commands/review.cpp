#include <nlohmann/json.hpp>

#include "cli/output.h"
#include "cli/review/server.h"
#include "cli/selectors.h"
#include "dataset/review/sheet.h"

namespace goldsmith::cli {
namespace {

struct Arguments {
  std::uint64_t port = 0;
  std::string reviewer;
  std::string out;
  std::vector<std::string> in;
  std::vector<std::string> more_in;
  std::string encoding = "UTF-8";
  std::uint64_t sample = 0;
  Selectors selectors;
};

void write_sheet(const Arguments& arguments, const Context& context) {
  if (!ascii_lower(arguments.out).ends_with(".xlsx"))
    throw InputError("--out: name a file that ends in .xlsx");
  // It may hold someone's verdicts.
  if (fs::exists(arguments.out))
    throw InputError("{} exists. Take it in with --in, remove it, or name another file.",
                     arguments.out);
  const auto dataset = dataset::Dataset::open(context.dataset);
  dataset.require_outside(arguments.out);
  dataset::Selection selection = arguments.selectors.selection();
  selection.sample = arguments.sample;
  if (selection.statuses.empty()) selection.statuses = dataset::kAwaiting;
  const dataset::Slice slice = select_and_say(dataset, selection, context.reporter);
  write_user_file(arguments.out, dataset::to_review_sheet(slice, arguments.reviewer));
  context.json ? print_json({{"rows", slice.rows.size()}, {"output", arguments.out}})
               : print("Wrote {} to {}. Take it back with: goldsmith review --in {}",
                       counted(slice.rows.size(), "row"), arguments.out, arguments.out);
}

void read_sheets(const Arguments& arguments, const Context& context) {
  std::vector<std::string> files = arguments.in;
  files.insert(files.end(), arguments.more_in.begin(), arguments.more_in.end());
  auto dataset = dataset::Dataset::open_to_write(context.dataset, context.reporter);
  const dataset::SheetsApplied done =
      dataset::apply_sheets(dataset, files, arguments.reviewer, arguments.encoding);
  Json json{{"verdicts", done.verdicts}, {"rows", done.rows}, {"commit", commit_json(done.commit)}};
  const auto report = [&](const char* key, const char* title,
                          const std::vector<dataset::SheetsApplied::Trouble>& troubles) {
    json[key] = Json::array();
    if (!troubles.empty() && !context.json) print("{}, and so left as they are:", title);
    for (const auto& [id, detail] : troubles)
      context.json ? json[key].push_back({{"id", id}, {"detail", detail}})
                   : print("  {}  {}", id, detail);
  };
  report("changed_meanwhile", "Changed since the sheet was written", done.changed_meanwhile);
  report("disagreements", "Reviewers disagree", done.disagreements);
  report("refused", "Not possible", done.refused);
  if (context.json) {
    print_json(json);
    return;
  }
  print("Read {}, and changed {}.", counted(done.verdicts, "verdict"), counted(done.rows, "row"));
  print_commit(done.commit);
}

void serve(const Arguments& arguments, const Context& context) {
  if (arguments.port > UINT16_MAX) throw InputError("--port: give a number up to {}", UINT16_MAX);
  dataset::Sitting sitting(context.dataset, arguments.reviewer, context.reporter);
  serve_review(sitting, static_cast<int>(arguments.port), [&](const std::string& url) {
    context.reporter.note(
        fmt::format("Reviewing as {}. Open this address in a browser; Ctrl+C commits and stops.",
                    sitting.reviewer()));
    print_line(context.json ? Json{{"url", url}}.dump() : url);
    flush_output();
  });
}

}  // namespace

Action review_command(Options& options) {
  auto arguments = std::make_shared<Arguments>();
  options.positionals("sheets", arguments->more_in, "More sheets for --in");
  options.count("--port", arguments->port, "The page's port on 127.0.0.1 (default: any free one)");
  options.text("--reviewer", arguments->reviewer,
               "Who reviews (default: git's user name; for a sheet, its file's name)");
  options.repeated("--in", arguments->in, "Apply the verdicts in a sheet");
  options.text("--encoding", arguments->encoding, "The encoding of a sheet that was saved as CSV");
  options.text("--out", arguments->out, "Write the rows that wait to an .xlsx file");
  options.group("Choosing the rows of a sheet", "--out");
  arguments->selectors.declare(options);
  options.count("--sample", arguments->sample, "Only so many");
  return [arguments](const Context& context) {
    if (arguments->in.empty() ? !arguments->more_in.empty() : !arguments->out.empty())
      throw InputError("give --out SHEET to write a sheet, or --in SHEET... to take some back");
    (!arguments->out.empty()  ? write_sheet
     : !arguments->in.empty() ? read_sheets
                              : serve)(*arguments, context);
    return Exit::ok;
  };
}

}  // namespace goldsmith::cli
