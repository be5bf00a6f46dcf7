#include "dataset/import/import.h"

#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "cli/command.h"
#include "cli/output.h"

namespace goldsmith::cli {
namespace {

using dataset::Imported;
constexpr std::size_t kMostListed = 20;

struct Arguments {
  dataset::ImportOptions options;
  std::vector<std::string> files;
};

template <typename Items, typename Describe>
void note_each(const Items& items, Reporter& reporter, Describe describe) {
  for (std::size_t i = 0; i < std::min(items.size(), kMostListed); ++i)
    reporter.note(describe(items[i]));
  if (items.size() > kMostListed)
    reporter.note(
        fmt::format("… and {} more like these (--json lists all).", items.size() - kMostListed));
}

void explain(const Imported& done, Reporter& reporter) {
  reporter.end();
  note_each(done.bad_records, reporter, [](auto& error) { return "Skipped " + error; });
  note_each(done.other_answers, reporter, [](auto& repeat) {
    return fmt::format("{} repeats row {} with a different answer. The row keeps its own.",
                       repeat.place, repeat.id);
  });
  note_each(done.moved_to_holdout, reporter, [](auto& repeat) {
    return fmt::format("Warning: {} is flagged, so row {} has moved to the holdout.", repeat.place,
                       repeat.id);
  });
  if (done.duplicates_of_retired > 0)
    reporter.note(fmt::format(
        "{} of the duplicates repeat retired rows, which stay retired. To do a mistaken import "
        "again, drop its commit with 'git reset --hard' instead of reverting it.",
        done.duplicates_of_retired));
  if (done.unlabelled_rows > 0)
    reporter.note(fmt::format(
        "No answer, evidence or assertion in {}. Slices leave them out until they have one.",
        counted(done.unlabelled_rows, "row")));
  if (done.quotes_not_found > 0) {
    reporter.note(fmt::format(
        "Found {} of {} in the corpus. 'goldsmith generate FOLDER --rows 0' adds documents, and "
        "looks again.",
        done.quotes_anchored, counted(done.quotes_anchored + done.quotes_not_found, "quote")));
  }
  if (done.stale_rows > 0)
    reporter.note(fmt::format("The changed documents no longer bear out {}.",
                              counted(done.stale_rows, "row")));
}

Json to_json(const Imported& done) {
  const auto repeats = [](const std::vector<Imported::Repeat>& list) {
    Json json = Json::array();
    for (const auto& [place, id] : list) json.push_back({{"place", place}, {"id", id}});
    return json;
  };
  Json json{{"rows", done.rows},
            {"holdout_rows", done.holdout_rows},
            {"unlabelled_rows", done.unlabelled_rows},
            {"documents", done.documents},
            {"quotes_anchored", done.quotes_anchored},
            {"quotes_not_found", done.quotes_not_found},
            {"duplicates", done.duplicates},
            {"other_answers", repeats(done.other_answers)},
            {"moved_to_holdout", repeats(done.moved_to_holdout)},
            {"bad_records", done.bad_records},
            {"commit", commit_json(done.commit)}};
  for (const InputFile& file : done.files)
    json["files"].push_back({{"name", file.name}, {"format", file.format}});
  return json;
}

}  // namespace

Action import_command(Options& options) {
  auto arguments = std::make_shared<Arguments>();
  dataset::ImportOptions& chosen = arguments->options;
  options.positionals("files", arguments->files,
                      "Files of questions, BEIR folders, or - for standard input");
  options.text("--format", chosen.format, "The files' format (default: recognised)");
  options.repeated("--map", chosen.mappings, "FIELD=COLUMN, for a column of an unusual name");
  options.share("--holdout-share", chosen.holdout_share, "The share of unflagged rows to hold out");
  options.text("--encoding", chosen.encoding, "The encoding of files that do not state theirs");
  options.text("--queries", chosen.queries, "The questions that go with TREC judgements");
  options.text("--id-prefix", chosen.id_prefix, "Put this before the files' own ids");
  options.repeated("--tag", chosen.tags, "Give every row this tag");
  options.flag("--skip-bad", chosen.skip_bad, "Import the good records, and name the bad ones");
  options.flag("--dry-run", chosen.dry_run, "Change nothing");
  return [arguments](const Context& context) {
    dataset::ImportOptions request = arguments->options;
    request.dataset = context.dataset;
    request.files.assign(arguments->files.begin(), arguments->files.end());
    const Imported done = dataset::import_files(request, context.reporter);
    explain(done, context.reporter);
    if (context.json) {
      print_json(to_json(done));
      return Exit::ok;
    }
    for (const InputFile& file : done.files) print("Read {} as {}.", file.name, file.format);
    print("{} {}, {} of them in the holdout{}. Skipped {}{}.",
          request.dry_run ? "Would add" : "Added", counted(done.rows, "row"), done.holdout_rows,
          done.documents > 0 ? ", and " + counted(done.documents, "document") : "",
          counted(done.duplicates, "duplicate"),
          done.bad_records.empty() ? "" : " and " + counted(done.bad_records.size(), "bad record"));
    print_commit(done.commit);
    return Exit::ok;
  };
}

}  // namespace goldsmith::cli
