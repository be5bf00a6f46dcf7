#include "dataset/generate/model_run.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/strings.h"
#include "llm/provider.h"
#include "text/language.h"
#include "text/unicode.h"

namespace goldsmith::dataset {
namespace {

constexpr std::size_t kUsualReplyTokens = 300;  // Without hidden reasoning.

generator::ModelSetup setup_of(const ModelOptions& options, const std::string& encoding) {
  generator::ModelSetup setup{.writer = llm::parse_model(options.model, options.base_url),
                              .prompts = generator::Prompts(options.prompts),
                              .about = text::single_line(options.about)};
  const std::string& checker = options.verify_model.empty() ? options.model : options.verify_model;
  // An address is meant for one provider, and must not be sent another's key.
  const bool shares_address =
      options.verify_base_url.empty() &&
      llm::parse_model(checker, "http://-").provider == setup.writer.provider;
  setup.checker =
      llm::parse_model(checker, shares_address ? options.base_url : options.verify_base_url);
  if (!options.examples.empty())
    setup.examples = generator::read_examples(options.examples, encoding);
  if (!options.language.empty()) setup.language = text::language_code(options.language);
  return setup;
}

}  // namespace

ModelRun::ModelRun(ModelOptions options, const std::string& encoding, bool is_dry)
    : options_(std::move(options)), is_dry_(is_dry), setup_(setup_of(options_, encoding)) {
  options_.limits.check();
  if (is_dry_ && !(options_.batch_in + options_.batch_out).empty())
    throw InputError("--dry-run does not go with a batch file");
  if (!is_dry_ && options_.batch_out.empty() && options_.batch_in.empty()) {
    for (const llm::Model* model : {&setup_.writer, &setup_.checker})
      model->provider->endpoint(*model);
  }
}

void ModelRun::describe(Run& run) const {
  run.engine = "model";
  run.model = {.writer = setup_.writer.label(),
               .checker = setup_.checker.label(),
               .prompt_version = setup_.prompts.version(),
               .language = setup_.language,
               .about = setup_.about,
               .examples_hash = setup_.examples.empty() ? "" : sha256(join(setup_.examples, "\n"))};
}

generator::Outcome ModelRun::run(const generator::Job& job, generator::Topics& topics,
                                 const std::string& identity, const fs::path& home) {
  llm::Connection connection(options_, home / "cache", job.reporter, is_dry_);
  plan_file_ = home / "plans" / (identity + ".json");
  plan_ = generator::load_plan(plan_file_, job.corpus);
  if (!plan_.waves.empty()) job.reporter.note("Resuming the same command's unfinished run.");

  llm::Client& client = connection.client();
  auto [outcome, foreseen] = generator::run_model_engine(job, topics, setup_, client, plan_, [&] {
    if (!is_dry_) generator::save_plan(plan_, plan_file_, job.corpus);
  });

  report_ = {.usage = client.usage(), .halted_by = client.halted_by()};
  const std::vector<llm::Request> unanswered = client.unanswered();
  for (const llm::Request& request : unanswered) foreseen.prompt_bytes += request.prompt.size();
  const std::size_t calls = unanswered.size() + foreseen.calls;
  report_.estimate = {calls,
                      {llm::estimate_tokens(foreseen.prompt_bytes), calls * kUsualReplyTokens}};
  report_.requests_written = connection.write_batch();
  return std::move(outcome);
}

void ModelRun::settle(const generator::Outcome& outcome, const generator::Corpus& corpus) {
  std::size_t wanted = 0;
  std::size_t made = 0;
  for (const auto& [kind, tally] : outcome) {
    plan_.committed[kind] += tally.made;
    wanted += tally.wanted;
    made += tally.made;
  }
  if (report_.halted_by.empty() || made >= wanted) {
    fs::remove(plan_file_);
  } else {
    generator::save_plan(plan_, plan_file_, corpus);
  }
}

}  // namespace goldsmith::dataset
