#include "cli/generate_report.h"

#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "cli/chart.h"
#include "cli/output.h"

namespace goldsmith::cli {
namespace {

using dataset::Generated;
using dataset::GenerateOptions;

void add_model_json(const dataset::ModelReport& model, bool is_dry, Json& json) {
  std::size_t calls = 0;
  llm::Tokens tokens;
  Json stages = Json::object();
  for (const auto& [stage, usage] : model.usage) {
    stages[stage] = {{"calls", usage.calls},
                     {"cached", usage.cached},
                     {"prompt_characters", usage.prompt_characters},
                     {"input_tokens", usage.tokens.input},
                     {"output_tokens", usage.tokens.output},
                     {"rejected", usage.rejected}};
    calls += usage.calls;
    tokens.input += usage.tokens.input;
    tokens.output += usage.tokens.output;
  }
  json["usage"] = {{"calls", calls},
                   {"input_tokens", tokens.input},
                   {"output_tokens", tokens.output},
                   {"stages", stages}};
  json["requests_written"] = model.requests_written;
  if (!model.halted_by.empty()) json["stopped"] = model.halted_by;
  if (is_dry) {
    json["estimate"] = {{"calls", model.estimate.calls},
                        {"input_tokens", model.estimate.tokens.input},
                        {"output_tokens", model.estimate.tokens.output}};
  }
}

Json to_json(const Generated& done, const GenerateOptions& options) {
  Json json{{"rows", done.rows},
            {"rows_asked", options.rows},
            {"holdout_rows", done.holdout_rows},
            {"stale_rows", done.stale_rows},
            {"rows_to_check", done.doubted_rows},
            {"documents", done.documents},
            {"documents_added", done.documents_added},
            {"documents_updated", done.documents_updated},
            {"topics", done.topics},
            {"run", done.commit.empty() ? Json() : Json(done.run)},
            {"commit", commit_json(done.commit)},
            {"skipped", Json::array()}};
  for (const auto& file : done.skipped)
    json["skipped"].push_back({{"path", file.path}, {"cause", file.cause}});
  for (const auto& [kind, tally] : done.kinds) {
    Json& entry = json["kinds"][name_of(kind)];
    entry = {{"wanted", tally.wanted}, {"made", tally.made}, {"rejected", tally.rejected}};
    if (done.model) entry["drafted"] = tally.drafted;
    if (!tally.shortfall.empty()) entry["shortfall"] = tally.shortfall;
  }
  if (done.model) add_model_json(*done.model, options.dry_run, json);
  return json;
}

void print_usage(const llm::Usage& usage) {
  print("{:<8}{:>7}{:>8}{:>11}{:>12}", "Stage", "Calls", "Cached", "Tokens in", "Tokens out");
  for (const auto& [stage, used] : usage) {
    if (used.calls + used.cached > 0)
      print("{:<8}{:>7}{:>8}{:>11}{:>12}", stage, used.calls, used.cached, used.tokens.input,
            used.tokens.output);
  }
  for (const auto& [stage, used] : usage) {
    for (const auto& [reason, count] : used.rejected)
      print("Rejected at {}: {} × {}", stage, count, reason);
  }
}

void print_summary(const Generated& done, const GenerateOptions& options) {
  print("Read {} ({} new, {} changed). The corpus has {}.", counted(done.documents, "document"),
        done.documents_added, done.documents_updated, counted(done.topics, "topic"));
  if (done.model && done.model->requests_written > 0) {
    print("Wrote {} to {}. Have them answered, then repeat this command with --batch-in ANSWERS.",
          counted(done.model->requests_written, "request"), options.model->batch_out);
    return;
  }
  if (done.model && options.dry_run) {
    const dataset::Estimate& estimate = done.model->estimate;
    print(
        "Estimate: {}, {} tokens in and {} out, beyond what is cached. Reasoning and rejected rows "
        "add to that.",
        counted(estimate.calls, "call"), estimate.tokens.input, estimate.tokens.output);
    return;
  }
  std::size_t wanted = 0;  // Fewer than --rows when a capped run is resumed.
  for (const auto& entry : done.kinds) wanted += entry.second.wanted;
  std::vector<dataset::Count> kinds;
  kinds.reserve(done.kinds.size());
  for (const auto& [kind, tally] : done.kinds) kinds.push_back({name_of(kind), tally.made});
  print_chart(fmt::format("{} {}{}, {} of them in the holdout:",
                          options.dry_run ? "Would add" : "Added", counted(done.rows, "row"),
                          done.rows < wanted ? fmt::format(" of the {} asked for", wanted) : "",
                          done.holdout_rows),
              kinds);
  if (done.model) print_usage(done.model->usage);
  if (done.commit.empty()) {
    print_line("Nothing was committed.");
  } else {
    print("Committed as {}. See the rows with 'goldsmith list'.", done.commit.substr(0, 8));
  }
}

void explain(const Generated& done, Reporter& reporter) {
  const bool is_halted = done.model && !done.model->halted_by.empty();
  if (is_halted)
    reporter.note("Stopped because " + done.model->halted_by +
                  ". The same command, or one with a higher cap, goes on from here.");
  for (const auto& [kind, tally] : done.kinds) {
    if (tally.shortfall.empty() || is_halted) continue;
    reporter.note(fmt::format("Only {} of {} {} rows: {}.", tally.made, tally.wanted, name_of(kind),
                              tally.shortfall));
  }
  if (done.documents_not_in_english > 0 && !done.model) {
    reporter.note(
        fmt::format("Not in English: {}. There, rows come from headings, lists and tables alone; "
                    "a model would give more (--model).",
                    counted(done.documents_not_in_english, "document")));
  }
  if (done.doubted_rows > 0 && !done.commit.empty()) {
    reporter.note(
        fmt::format("The changed documents call for another look at {}. See: goldsmith list "
                    "--where 'note IS NOT NULL'",
                    counted(done.doubted_rows, "row")));
  }
  if (done.stale_rows > 0 && !done.commit.empty()) {
    reporter.note(
        fmt::format("The documents no longer bear out {}. See 'goldsmith list --status stale'.",
                    counted(done.stale_rows, "row")));
  }
}

}  // namespace

void report(const Generated& done, const GenerateOptions& options, const Context& context) {
  context.reporter.end();
  explain(done, context.reporter);
  context.json ? print_json(to_json(done, options)) : print_summary(done, options);
}

}  // namespace goldsmith::cli
