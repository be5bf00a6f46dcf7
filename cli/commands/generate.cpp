#include <memory>

#include "cli/generate_report.h"
#include "cli/model_options.h"
#include "cli/selectors.h"

namespace goldsmith::cli {
namespace {

constexpr std::uint64_t kMostRows = 10'000'000;

struct Arguments {
  dataset::GenerateOptions options;
  std::vector<std::string> corpus;
  std::string kinds;
  dataset::ModelOptions model;
  bool from = false;
  Selectors selectors;
};

void declare_model_options(Options& options, dataset::ModelOptions& model) {
  declare_model(options, model, "The model that writes the rows");
  options.text("--verify-model", model.verify_model,
               "The model that checks the rows (default: the same)");
  options.text("--verify-base-url", model.verify_base_url, "Its address, if that differs");
  options.text("--language", model.language, "The language of the rows (default: each document's)");
  options.text("--about", model.about, "What the application is, and who asks it");
  options.text("--examples", model.examples, "A file of real queries whose style to follow");
  options.text("--prompts", model.prompts, "A folder of prompts that replace the built-in ones");
}

dataset::GenerateOptions options_of(const Arguments& arguments, const Context& context) {
  dataset::GenerateOptions options = arguments.options;
  options.dataset = context.dataset;
  options.corpus.assign(arguments.corpus.begin(), arguments.corpus.end());
  if (!arguments.model.model.empty()) options.model = arguments.model;
  if (arguments.from) {
    options.from = arguments.selectors.selection();
    options.kinds = generator::evolution_mix();
  } else if (options.corpus.empty()) {
    throw InputError("name a folder of documents, as in: goldsmith generate docs/");
  }
  if (!arguments.kinds.empty()) options.kinds = generator::parse_mix(arguments.kinds);
  if (options.rows > kMostRows) throw InputError("--rows: at most {} in one run", kMostRows);
  return options;
}

}  // namespace

Action generate_command(Options& options) {
  auto arguments = std::make_shared<Arguments>();
  dataset::GenerateOptions& chosen = arguments->options;
  options.positionals("corpus", arguments->corpus, "Folders or files of documents");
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
  options.flag("--dry-run", chosen.dry_run,
               "Change nothing; with a model, estimate calls and tokens");
  declare_model_options(options, arguments->model);
  options.flag("--from", arguments->from,
               "Evolve the dataset's own rows instead of writing new ones");
  options.group("Choosing the rows to evolve", "--from");
  arguments->selectors.declare(options);

  return [arguments](const Context& context) {
    const dataset::GenerateOptions request = options_of(*arguments, context);
    report(dataset::generate(request, context.reporter), request, context);
    return Exit::ok;
  };
}

}  // namespace goldsmith::cli
