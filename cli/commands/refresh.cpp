#include "dataset/corpus/refresh.h"

#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/row_report.h"

namespace goldsmith::cli {
namespace {

struct Arguments {
  dataset::RefreshOptions options{.reader = {.encoding = ""}};
  std::vector<std::string> corpus;
  bool reveal = false;
};

}  // namespace

Action refresh_command(Options& options) {
  auto arguments = std::make_shared<Arguments>();
  dataset::RefreshOptions& chosen = arguments->options;
  options.positionals("corpus", arguments->corpus, "Folders of documents, as they are now");
  options.text("--root", chosen.root, "The name of the stored folder that it replaces");
  options.repeated("--include", chosen.reader.include, "Read only paths that match this glob");
  options.repeated("--exclude", chosen.reader.exclude, "Also leave out paths that match this glob");
  options.text("--prefix", chosen.reader.prefix, "The path that the documents are stored below");
  options.text("--encoding", chosen.reader.encoding,
               "The encoding of text files that do not state theirs");
  options.flag("--dry-run", chosen.dry_run, "Change nothing");
  options.flag("--reveal", arguments->reveal, "Show the text of holdout rows");
  return [arguments](const Context& context) {
    dataset::RefreshOptions request = arguments->options;
    request.dataset = context.dataset;
    request.corpus.assign(arguments->corpus.begin(), arguments->corpus.end());
    const auto [commit, documents, rows] = dataset::refresh(request, context.reporter);
    context.reporter.end();
    if (context.json) {
      print_json({{"documents",
                   {{"added", documents.added},
                    {"updated", documents.updated},
                    {"renamed", documents.renamed},
                    {"removed", documents.removed}}},
                  {"reanchored", rows.moved},
                  {"stale", doubts_json(rows.stale, arguments->reveal)},
                  {"to_check", doubts_json(rows.doubted, arguments->reveal)},
                  {"commit", commit_json(commit)}});
      return Exit::ok;
    }
    print_doubts("Stale", rows.stale, arguments->reveal);
    print_doubts("Drafts to check", rows.doubted, arguments->reveal);
    print("{}Documents: {} added, {} updated, {} renamed, {} removed.",
          rows.stale.empty() && rows.doubted.empty() ? "" : "\n", documents.added,
          documents.updated, documents.renamed, documents.removed);
    print("Rows: {} re-anchored, {} stale, {} to check.", rows.moved, rows.stale.size(),
          rows.doubted.size());
    print_commit(commit);
    return Exit::ok;
  };
}

}  // namespace goldsmith::cli
