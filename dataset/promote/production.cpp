#include "dataset/promote/production.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "dataset/location.h"
#include "generator/english/wordnet.h"
#include "scoring/rules.h"
#include "text/terms.h"
#include "traces/files.h"
#include "traces/langfuse_api.h"

namespace goldsmith::dataset {
namespace {

namespace wordnet = generator::wordnet;

bool is_word(std::string_view word) {
  using wordnet::Part;
  for (const std::string& form :
       {std::string(word), text::english_stem(word), text::english_stem(word) + "e"}) {
    for (const Part part : {Part::noun, Part::verb, Part::adjective, Part::adverb}) {
      if (wordnet::has(form, part)) return true;
    }
  }
  return text::is_function_word(word) || word.ends_with("ing") || word.ends_with("ed");
}

std::vector<fs::path> files_in(const std::vector<std::string>& named) {
  std::vector<fs::path> files;
  for (const std::string& name : named) {
    const auto first = std::ssize(files);
    if (!fs::is_directory(name)) {
      files.emplace_back(name);
      continue;
    }
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(name)) {
      const fs::path plain = entry.path().extension() == ".gz" ? entry.path().stem() : entry.path();
      if (entry.is_regular_file() &&
          one_of(ascii_lower(plain.extension().string()), ".json .jsonl .ndjson .csv .tsv .log"))
        files.push_back(entry.path());
    }
    if (std::ssize(files) == first) throw InputError("{} holds no JSON or CSV file", name);
    std::sort(files.begin() + first, files.end());
  }
  return files;
}

}  // namespace

Production::Production(const TraceOptions& options, Reporter& reporter) : sample_(options.sample) {
  if (options.files.empty() && options.from.empty())
    throw InputError("name a file of traces, or pull them with --from langfuse --since 7d");
  if (!options.from.empty() && ascii_lower(options.from) != "langfuse")
    throw InputError(
        "--from: only langfuse can be pulled from. Export other tools' traces to a file.");
  if (!options.from.empty() && options.since.empty())
    throw InputError("--from needs --since, as in --since 7d");
  const auto since =
      options.since.empty() ? std::nullopt : std::optional(traces::parse_since(options.since));
  for (const std::string& condition : options.fail_when) conditions_.emplace_back(condition);

  traces::Privacy privacy{.kept_metadata = options.keep};
  for (const std::string& pattern : options.redact) privacy.add_pattern(pattern);
  scoring::Rules rules;
  if (is_dataset(options.dataset)) {
    dataset_ = Dataset::open(options.dataset);
    documents_ = dataset_->tip().documents();
    privacy.add_settings(dataset_->working_settings());
    rules = scoring::parse_rules(dataset_->working_settings());
  }
  if (!options.model.model.empty()) {
    model_.emplace(options.model, dataset_ ? dataset_->cache_folder("") : fs::path(), reporter);
    model_->model().provider->endpoint(model_->model());
    model_->client().bear_bad_replies();
  } else {
    scoring::note_unrun_graders(rules, reporter);
  }

  traffic_.emplace(privacy.kept_metadata);
  const std::vector<fs::path> files = files_in(options.files);
  reporter.begin("Reading traces", files.size());
  for (const fs::path& file : files) {
    traces::read_traces(file, options.encoding, *traffic_, reporter);
    reporter.step();
  }
  if (!options.from.empty()) traces::pull_from_langfuse(*since, *traffic_, reporter);
  reporter.end();
  traffic_->finish(since);
  redactor_.emplace(
      std::move(privacy), documents_,
      traces::Dictionary{
          [](std::string_view word) { return wordnet::has(word, wordnet::Part::adjective); },
          [](std::string_view word) { return wordnet::has(word, wordnet::Part::verb); }, is_word});
  assessment_.emplace(*traffic_, *redactor_, model(), rules.rubrics, sample_);
}

std::map<std::string, std::size_t> Production::account(Reporter& reporter) const {
  const std::size_t taken = sample_ == 0 ? size() : std::min(sample_, size());
  const std::size_t silent = assessment_->without_question();
  const std::size_t unscreened = assessment_->unscreened();
  if (taken > 0 && silent == taken)
    throw InputError(
        "found {}, but no question in any. Record the input of the application, its retriever or "
        "its model, and turn on the capture of content.",
        counted(taken, "trace"));
  if (taken > 0 && silent + unscreened == taken)
    throw OutsideError(
        "the model gave no usable reply when asked for names, so no trace could be used. Check its "
        "name, its address and --max-calls.");
  if (silent > 0)
    reporter.note(fmt::format("Passed over {} with no question.", counted(silent, "trace")));
  if (unscreened > 0)
    reporter.note(fmt::format("Left out {} that the model did not search for names.",
                              counted(unscreened, "trace")));
  if (taken > 0 && !assessment_->has_answers())
    reporter.note("No trace has an answer to grade. 'promote --inspect' shows what was read.");
  std::map<std::string, std::size_t> ignored = assessment_->score_names();
  std::vector<std::string> names;
  std::erase_if(ignored, [&](const auto& score) {
    const bool is_named = std::ranges::any_of(
        conditions_, [&](auto& condition) { return condition.names(score.first); });
    if (!is_named) names.push_back(score.first);
    return is_named;
  });
  if (!names.empty())
    reporter.note(fmt::format("Scores that were ignored: {}. Name one as in --fail-when '{}<0.5'.",
                              join(names, ", "), names[0]));
  return ignored;
}

}  // namespace goldsmith::dataset
