#include "dataset/generate/generate.h"

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"
#include "base/version.h"
#include "dataset/corpus/anchoring.h"
#include "dataset/corpus/origins.h"
#include "dataset/corpus/reading.h"
#include "dataset/corpus/shelf.h"
#include "dataset/generate/intake.h"
#include "generator/builtin/engine.h"
#include "schema/json.h"

namespace goldsmith::dataset {
namespace {

// A dry run leaves no trace, so it has no dataset unless there is one already.
std::optional<Dataset> open_for(const GenerateOptions& options, Reporter& reporter) {
  if (options.from) Dataset::open(options.dataset);  // There must be rows to evolve.
  if (options.dry_run && !fs::exists(options.dataset / ".git")) return std::nullopt;
  return Dataset::open_or_create(options.dataset, reporter);
}

// The chosen rows that a model can evolve, as they stand in `files`, in the order of the seed.
std::vector<Row> parents_in(const Dataset& dataset, const std::vector<RowFile>& files,
                            const GenerateOptions& options) {
  StringMap<Status> chosen;
  for (const Row& row : select(dataset, *options.from).rows) chosen.emplace(row.id, row.status);
  std::vector<Row> parents = distinct_rows(files);
  std::erase_if(parents, [&](const Row& row) {
    const auto found = chosen.find(row.id);
    return found == chosen.end() || (!is_live(row) && row.status != found->second);
  });
  std::erase_if(
      parents, [](const Row& row) { return row.expect != Expect::answer || !row.history.empty(); });
  if (parents.empty())
    throw InputError(
        "--from: none of the chosen rows expects an answer and stands without earlier turns");
  std::ranges::sort(parents, {}, [&](const Row& row) { return stable_hash(row.id, options.seed); });
  return parents;
}

std::vector<generator::Covered> covered_by(const std::vector<RowFile>& files,
                                           const generator::Corpus& corpus) {
  std::vector<generator::Covered> covered;
  for (const RowFile& file : files) {
    for (const Row& row : file.rows) {
      const Evidence* source = source_of(row);
      if (source == nullptr || !is_live(row)) continue;
      if (const auto passage = corpus.passage_at(*source))
        covered.push_back({*passage, row.question});
    }
  }
  return covered;
}

// When all new rows are for the holdout, they come from passages that no tuning row uses, so that
// none follows a link to the other side.
void drop_tuning_passages(generator::Job& job, const std::vector<RowFile>& files) {
  std::set<generator::PassageId> used;
  for (const RowFile& file : files) {
    for (const Row& row : file.rows) {
      if (row.holdout && !row.seen_by_tuning) continue;
      for (const Evidence& place : row.evidence.empty() ? row.distractors : row.evidence) {
        if (const auto passage = job.corpus.passage_at(place)) used.insert(*passage);
      }
    }
  }
  std::erase_if(job.sources, [&](generator::PassageId id) { return used.contains(id); });
}

// Equal for the same command on the same documents, whatever else the dataset has gained.
std::string identity_of(Run run, const Shelf& shelf, const GenerateOptions& options) {
  run.corpus_version = shelf.version_of_read();
  return sha256(to_run_file(run) + (options.from ? describe(*options.from) : "")).substr(0, 16);
}

std::string commit_message(const Generated& done, const Run& run) {
  std::string message = fmt::format("Generate {} from {}\n\n", counted(done.rows, "row"),
                                    run.roots.empty() ? "existing rows" : join(run.roots, ", "));
  message += fmt::format("Documents: {} added, {} updated.\n", done.documents_added,
                         done.documents_updated);
  if (done.stale_rows > 0)
    message += fmt::format("Now stale: {}.\n", counted(done.stale_rows, "row"));
  return message + fmt::format("Run: {}\n", run.id);
}

void commit(Dataset& dataset, const Shelf& shelf, Run run, std::vector<Row>& rows, Files files,
            Generated& done) {
  run.rows_added = rows.size();
  done.run = run.id = sha256(to_run_file(run) + dataset.tip().id_of("rows")).substr(0, 8);
  for (Row& row : rows) row.provenance.run = run.id;
  files.merge(batch_files(run.id, rows));
  if (done.rows + done.documents_added + done.documents_updated > 0)
    files[run_path(run.id)] = to_run_file(run);
  done.commit = shelf.commit(dataset, std::move(files), commit_message(done, run));
}

}  // namespace

Generated generate(const GenerateOptions& options, Reporter& reporter) {
  std::optional<ModelRun> model;
  if (options.model) model.emplace(*options.model, options.reader.encoding, options.dry_run);
  generator::Reading reading = read_documents(options.corpus, options.reader, reporter);
  Generated done{.documents = reading.documents.size(), .skipped = std::move(reading.skipped)};

  std::optional<Dataset> dataset = open_for(options, reporter);
  const Edition tip = dataset ? dataset->tip() : Edition();
  Shelf shelf(tip.documents(), std::move(reading.documents));
  const fs::path home = dataset ? dataset->repository().private_folder() : options.dataset / ".git";
  Origins origins(home);
  for (const DocumentChange& change : shelf.changes()) {
    if (!change.is_added()) origins.require_same(*change.after);
  }
  done.documents_added = shelf.counts().added;
  done.documents_updated = shelf.counts().updated;
  std::vector<RowFile> row_files = tip.row_files();
  Revisions revisions = follow(tip, row_files, shelf);

  const generator::Corpus corpus(shelf.documents(), reporter);
  reporter.begin("Finding topics", 1);
  generator::Topics topics = generator::find_topics(corpus);
  done.topics = topics.names.size();

  Run run{.goldsmith_version = std::string(version()),
          .engine = "built-in",
          .seed = options.seed,
          .corpus_version = corpus_version(shelf.documents()),
          .roots = reading.roots,
          .reader = options.reader,
          .kinds = options.kinds,
          .holdout_share = options.holdout_share.value_or(
              (dataset ? dataset->settings() : Settings{}).holdout_share),
          .rows_asked = options.rows};
  Admission admission(tip, run.holdout_share, revisions.files);
  AdmissionIntake intake(admission, corpus, run.holdout_share);
  generator::Job job{corpus,       topics,        {},           covered_by(row_files, corpus),
                     options.rows, options.kinds, options.seed, intake,
                     reporter};
  if (options.from) job.parents = parents_in(*dataset, row_files, options);
  for (const std::size_t document : shelf.just_read()) {
    const generator::Outline& outline = corpus.outline(document);
    for (auto id = outline.first_passage; id < outline.end_passage; ++id) job.sources.push_back(id);
    done.documents_not_in_english += outline.language == "en" ? 0 : 1;
  }
  if (run.holdout_share >= 1) drop_tuning_passages(job, row_files);
  if (model) {
    model->describe(run);
    done.kinds = model->run(job, topics, identity_of(run, shelf, options), home);
    done.model = model->report();
    if (done.model->requests_written > 0) return done;
  } else {
    done.kinds = generator::run_builtin_engine(job);
  }
  std::vector<Row>& rows = admission.admitted();
  done.rows = rows.size();
  done.holdout_rows = static_cast<std::size_t>(std::ranges::count_if(rows, &Row::holdout));
  outdate_disputed(row_files, rows, revisions);
  done.stale_rows = revisions.stale.size();
  done.doubted_rows = revisions.doubted.size();
  if (options.dry_run) return done;

  reporter.begin("Committing", 1);
  shelf.record_topics(corpus, topics);
  commit(*dataset, shelf, run, rows, std::move(revisions.files), done);
  origins.record(shelf.documents());
  if (model) model->settle(done.kinds, corpus);
  return done;
}

}  // namespace goldsmith::dataset
