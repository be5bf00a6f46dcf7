#include "dataset/promote/promote.h"

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"
#include "base/parallel.h"
#include "base/version.h"
#include "dataset/admission.h"
#include "dataset/corpus/shelf.h"
#include "dataset/location.h"
#include "dataset/lookup.h"
#include "dataset/promote/cover.h"
#include "dataset/promote/drafter.h"

namespace goldsmith::dataset {
namespace {

bool is_failure(const Row& row) { return !row.tags.empty(); }

// Gives the rows their ids and sides, and drops duplicates.
std::vector<Row> admitted(std::vector<Row> rows, const Edition& tip, double share) {
  if (rows.empty()) return rows;
  Admission admission(tip, share);
  for (Row& row : rows) {
    const bool has_side = is_failure(row);
    row.holdout = false;
    admission.admit({std::move(row), "", has_side});
  }
  return std::move(admission.admitted());
}

}  // namespace

Promotion plan_promotion(const PromoteOptions& options, Reporter& reporter) {
  require_room_for_dataset(options.traces.dataset);
  Production production(options.traces, reporter);
  generator::Corpus corpus(production.documents(), reporter);
  const generator::Leads leads(corpus);
  const generator::Topics topics =
      corpus.passages().empty() ? generator::Topics{} : generator::find_topics(corpus);
  corpus.forget_bags();
  const Survey found = survey(production, leads, options.all, reporter);
  Promotion plan{.traces = found.traces,
                 .failures = found.failures,
                 .ignored_scores = found.ignored_scores,
                 .corpus = production.tip().id_of("corpus")};

  const Drafter drafter(production, leads, topics);
  std::vector<Row> drafts(found.candidates.size());
  parallel_for(drafts.size(),
               [&](std::size_t i) { drafts[i] = drafter.row_of(found.candidates[i]); });
  {
    const std::vector<Row> rows = production.tip().rows();
    plan.gaps = gaps_of(found.queries, rows, leads, topics);
    const Cover cover(rows);
    for (std::size_t i = 0; i < drafts.size(); ++i) {
      if (const Row* row = cover.of(drafts[i], found.candidates[i].gist)) {
        const TraceNote& latest = drafts[i].provenance.traces[0];
        const bool is_same =
            std::ranges::any_of(row->provenance.traces, [&](const TraceNote& trace) {
              return trace.id == latest.id && trace.time == latest.time;
            });
        if (is_failure(drafts[i]))
          plan.recurrences.push_back(
              {row->id, row->holdout, row->status, is_same, std::move(drafts[i])});
      } else if (options.limit > 0 && plan.rows.size() == options.limit) {
        ++plan.beyond_limit;
      } else {
        plan.rows.push_back(std::move(drafts[i]));
      }
    }
  }
  if (llm::Connection* model = production.model()) {
    std::vector<generator::Unlabelled> questions;
    for (Row& row : plan.rows) {
      if (row.status == Status::needs_label && !corpus.passages().empty())
        questions.push_back(drafter.unlabelled(row));
    }
    generator::propose_labels(questions, corpus, model->model(), model->client());
    plan.requests_written = model->finish();
  }
  plan.rows = admitted(std::move(plan.rows), production.tip(),
                       options.holdout_share.value_or(production.settings().holdout_share));
  return plan;
}

std::string commit_promotion(const PromoteOptions& options, const Promotion& plan,
                             std::vector<Row>& rows, Reporter& reporter) {
  if (rows.empty()) return "";
  Dataset dataset = Dataset::open_or_create(options.traces.dataset, reporter);
  const Edition tip = dataset.tip();
  if (tip.id_of("corpus") != plan.corpus)
    throw InputError(
        "the dataset's documents changed meanwhile, so nothing was committed. Promote again.");
  // The files' names are left out, since they may be a customer's.
  Run run{.goldsmith_version = std::string(version()),
          .engine = "promote",
          .corpus_version = corpus_version(tip.documents()),
          .holdout_share = options.holdout_share.value_or(dataset.settings().holdout_share),
          .model = {.writer = options.traces.model.model, .checker = options.traces.model.model}};
  rows = admitted(std::move(rows), tip, run.holdout_share);
  if (rows.empty()) return "";
  run.rows_added = rows.size();
  run.id = sha256(to_rows_file(rows) + tip.id_of("rows")).substr(0, 8);
  for (Row& row : rows) row.provenance.run = run.id;
  Files files = batch_files(run.id, rows);
  files[run_path(run.id)] = to_run_file(run);
  const std::string commit =
      dataset.commit(files, fmt::format("Promote {} from {}\n", counted(rows.size(), "row"),
                                        counted(plan.traces, "trace")));
  update_index(dataset);
  return commit;
}

}  // namespace goldsmith::dataset
