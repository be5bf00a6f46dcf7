#include "dataset/generate.h"

#include <memory>
#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "cli/chart.h"
#include "cli/command.h"
#include "cli/output.h"

namespace goldsmith::cli {
namespace {

constexpr std::uint64_t kMostRows = 10'000'000;

struct Arguments {
  dataset::GenerateOptions options;
  std::vector<std::string> corpus;
  std::string kinds;
};

Json to_json(const dataset::Generated& done, std::size_t asked) {
  Json json{{"rows", done.rows},
            {"rows_asked", asked},
            {"holdout_rows", done.holdout_rows},
            {"stale_rows", done.stale_rows},
            {"documents", done.documents},
            {"documents_added", done.documents_added},
            {"documents_updated", done.documents_updated},
            {"topics", done.topics},
            {"run", done.commit.empty() ? Json() : Json(done.run)},
            {"commit", done.commit.empty() ? Json() : Json(done.commit)},
            {"skipped", Json::array()}};
  for (const auto& file : done.skipped)
    json["skipped"].push_back({{"path", file.path}, {"cause", file.cause}});
  for (const auto& [kind, tally] : done.kinds) {
    Json& entry = json["kinds"][name_of(kind)];
    entry = {{"wanted", tally.wanted}, {"made", tally.made}, {"rejected", tally.rejected}};
    if (!tally.shortfall.empty()) entry["shortfall"] = tally.shortfall;
  }
  return json;
}

void print_summary(const dataset::Generated& done, std::size_t asked) {
  print("Read {} ({} new, {} changed). The corpus has {}.", counted(done.documents, "document"),
        done.documents_added, done.documents_updated, counted(done.topics, "topic"));
  std::vector<dataset::Count> kinds;
  for (const auto& [kind, tally] : done.kinds) kinds.push_back({name_of(kind), tally.made});
  print_chart(fmt::format("Added {}{}, {} of them in the holdout:", counted(done.rows, "row"),
                          done.rows < asked ? fmt::format(" of the {} asked for", asked) : "",
                          done.holdout_rows),
              kinds);
  if (done.commit.empty()) {
    print_line("Nothing changed, so nothing was committed.");
  } else {
    print("Committed as {}. See the rows with 'goldsmith list'.", done.commit.substr(0, 8));
  }
}

void explain(const dataset::Generated& done, Reporter& reporter) {
  for (const auto& [kind, tally] : done.kinds) {
    if (tally.shortfall.empty()) continue;
    reporter.note(fmt::format("Only {} of {} {} rows: {}.", tally.made, tally.wanted, name_of(kind),
                              tally.shortfall));
  }
  if (done.documents_not_in_english > 0) {
    reporter.note(
        fmt::format("Not in English: {}. Their rows come from headings, lists and tables "
                    "alone; a model would give more.",
                    counted(done.documents_not_in_english, "document")));
  }
  if (done.stale_rows > 0) {
    reporter.note(fmt::format("The evidence of {} is gone. See 'goldsmith list --status stale'.",
                              counted(done.stale_rows, "row")));
  }
}

}  // namespace

Action generate_command(Options& options) {
  auto arguments = std::make_shared<Arguments>();
  dataset::GenerateOptions& chosen = arguments->options;
  options.required("corpus", arguments->corpus, "Folders or files of documents");
  options.count("--rows", chosen.rows, "Rows to add (default: 100)");
  options.text("--kinds", arguments->kinds,
               "Kinds and their weights, as in factual=3,unanswerable=1");
  options.count("--seed", chosen.seed, "Another seed chooses other rows (default: 0)");
  options.share("--holdout-share", chosen.holdout_share,
                "The share of this run's rows to hold out");
  options.repeated("--include", chosen.reader.include, "Read only paths that match this glob");
  options.repeated("--exclude", chosen.reader.exclude, "Leave out paths that match this glob");
  options.text("--prefix", chosen.reader.prefix, "Store the documents below this path");
  options.text("--encoding", chosen.reader.encoding,
               "The encoding of text files that do not state theirs");

  return [arguments](const Context& context) {
    dataset::GenerateOptions request = arguments->options;
    request.dataset = context.dataset;
    request.corpus.assign(arguments->corpus.begin(), arguments->corpus.end());
    if (!arguments->kinds.empty()) request.kinds = generator::parse_mix(arguments->kinds);
    if (request.rows > kMostRows) throw InputError("--rows: at most {} in one run", kMostRows);

    const dataset::Generated done = dataset::generate(request, context.reporter);
    context.reporter.end();
    explain(done, context.reporter);
    context.json ? print_json(to_json(done, request.rows)) : print_summary(done, request.rows);
    return Exit::ok;
  };
}

}  // namespace goldsmith::cli
