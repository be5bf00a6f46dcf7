#include "dataset/holdout/leaks.h"

#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "cli/command.h"
#include "cli/output.h"
#include "dataset/lookup.h"
#include "text/unicode.h"

namespace goldsmith::cli {
namespace {

using dataset::Leak;

struct Arguments {
  dataset::LeakOptions options;
  std::vector<std::string> files;
  std::string model;
  std::string base_url;
  std::optional<double> similarity;
  std::vector<std::string> pairs;
  bool yes = false;
  bool reveal = false;
};

void print_leak(const Leak& leak, bool reveal) {
  print("{}: {} as holdout row {}{}{}", leak.place, leak.reason, leak.held,
        leak.release.empty() ? "" : " of the release " + leak.release,
        leak.similarity > 0 ? fmt::format(" ({:.2f})", leak.similarity) : "");
  if (reveal)
    print("    {}\n    {}", text::single_line(leak.text), text::single_line(leak.held_text));
}

Json to_json(const Leak& leak, bool reveal) {
  Json json{{"place", leak.place}, {"id", leak.held}, {"reason", leak.reason}};
  if (!leak.release.empty()) json["release"] = leak.release;
  if (leak.similarity > 0) json["similarity"] = leak.similarity;
  if (reveal) json.update({{"text", leak.text}, {"question", leak.held_text}});
  return json;
}

std::string confirm(const std::vector<ConfirmedLink>& links, const Context& context) {
  if (links.empty()) return "";
  auto dataset = dataset::Dataset::open_to_write(context.dataset, context.reporter);
  const std::string commit = dataset::confirm_links(dataset, links);
  context.reporter.note(
      fmt::format("Stored {}. Exports obey them from now on.", counted(links.size(), "link")));
  return commit;
}

Exit link_pairs(const Arguments& arguments, const Context& context) {
  const auto dataset = dataset::Dataset::open(context.dataset);
  std::vector<ConfirmedLink> links;
  for (const std::string& pair : arguments.pairs) {
    const std::vector<std::string_view> ids = split(pair, ',');
    if (ids.size() != 2) throw InputError("--link: write two ids with a comma between them");
    links.push_back({dataset::full_id(dataset, dataset.tip(), std::string(ids[0])),
                     dataset::full_id(dataset, dataset.tip(), std::string(ids[1]))});
  }
  const std::string commit = confirm(links, context);
  context.json ? print_json({{"commit", commit_json(commit)}}) : print_commit(commit);
  return Exit::ok;
}

Exit find_leaks(const Arguments& arguments, const Context& context) {
  dataset::LeakOptions options = arguments.options;
  options.files.assign(arguments.files.begin(), arguments.files.end());
  options.similarity = arguments.similarity.value_or(options.similarity);
  if (!arguments.model.empty())
    options.embedding_model = llm::parse_model(arguments.model, arguments.base_url);
  const std::vector<Leak> leaks =
      dataset::find_leaks(dataset::Dataset::open(context.dataset), options, context.reporter);

  Json list = Json::array();
  std::vector<ConfirmedLink> confirmed;
  std::size_t unconfirmed = 0;
  for (const Leak& leak : leaks) {
    const bool is_suggestion = leak.similarity > 0 && options.files.empty();
    context.json ? list.push_back(to_json(leak, arguments.reveal))
                 : print_leak(leak, arguments.reveal);
    if (is_suggestion &&
        (arguments.yes || (arguments.reveal && !context.json && ask("Do they ask the same?")))) {
      confirmed.push_back({leak.place, leak.held, arguments.model});
    } else {
      unconfirmed += is_suggestion ? 1 : 0;
    }
  }
  const std::string commit = confirm(confirmed, context);
  if (unconfirmed > 0)
    context.reporter.note(
        "A match by meaning is withheld only once it is confirmed: one by one at a terminal with "
        "--reveal, with --link A,B, or all with --yes.");
  if (context.json) {
    print_json({{"ok", leaks.empty()}, {"leaks", list}, {"commit", commit_json(commit)}});
  } else if (options.files.empty()) {
    print("Found {} tied to the holdout.{}", counted(leaks.size(), "tuning row"),
          leaks.size() > unconfirmed ? " Exports withhold the linked ones." : "");
  } else {
    print("Found {} in {}.", counted(leaks.size(), "leak"), counted(options.files.size(), "file"));
  }
  return leaks.empty() ? Exit::ok : Exit::check_failed;
}

}  // namespace

Action leaks_command(Options& options) {
  auto arguments = std::make_shared<Arguments>();
  options.positionals("files", arguments->files,
                      "Fine-tuning files, prompts or few-shot lists (default: the tuning rows)");
  options.text("--encoding", arguments->options.encoding,
               "The encoding of files that do not state theirs");
  options.flag("--reveal", arguments->reveal, "Show the texts that match");
  options.repeated("--link", arguments->pairs, "Store that two rows, A,B, ask the same");
  options.text("--embedding-model", arguments->model,
               "Also match by meaning: openai:NAME or ollama:NAME");
  options.group("By meaning", "--embedding-model");
  options.text("--base-url", arguments->base_url,
               "The server's address, if not the provider's own");
  options.share("--similarity", arguments->similarity,
                "The least cosine that is a match (default: 0.9)");
  options.text("--cache-dir", arguments->options.cache_dir,
               "Where vectors are kept (default: in the git directory)");
  options.flag("--yes", arguments->yes, "Confirm and store every match between rows");
  return [arguments](const Context& context) {
    return arguments->pairs.empty() ? find_leaks(*arguments, context)
                                    : link_pairs(*arguments, context);
  };
}

}  // namespace goldsmith::cli
