#include "dataset/generate.h"

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"
#include "base/version.h"
#include "dataset/anchoring.h"
#include "dataset/intake.h"
#include "dataset/location.h"
#include "dataset/origins.h"
#include "dataset/shelf.h"
#include "generator/builtin/engine.h"
#include "schema/json.h"

namespace goldsmith::dataset {
namespace {

generator::Reading read_documents(const GenerateOptions& options, Reporter& reporter) {
  constexpr std::size_t kMostNamed = 10;
  generator::Reading reading = generator::read_folders(options.corpus, options.reader, reporter);
  std::vector<std::string> without_reader;
  for (const generator::Skipped& file : reading.skipped) {
    if (file.has_no_reader) {
      without_reader.push_back(file.path);
    } else {
      reporter.note(fmt::format("Skipped {}: {}", file.path, file.cause));
    }
  }
  if (const std::size_t count = without_reader.size(); count > 0) {
    without_reader.resize(std::min(count, kMostNamed));
    reporter.note(fmt::format("Skipped {} of a binary or unsupported type: {}{}",
                              counted(count, "file"), join(without_reader, ", "),
                              count > kMostNamed ? ", … (--json names all)" : ""));
  }
  if (reading.documents.empty() && !(options.from && options.corpus.empty())) {
    if (!options.reader.include.empty() || !options.reader.exclude.empty()) {
      throw InputError("found no document to read among those that --include and --exclude leave");
    }
    throw InputError(
        "found no document to read. Give a folder of Markdown, MDX, HTML, text, "
        "reStructuredText, PDF, DOCX, CSV or JSON Lines.");
  }
  return reading;
}

// A dry run leaves no trace, so it has no dataset unless there is one already.
std::optional<Dataset> open_for(const GenerateOptions& options, Reporter& reporter) {
  if (options.from) Dataset::open(options.dataset);  // There must be rows to evolve.
  if (options.dry_run && !fs::exists(options.dataset / ".git")) return std::nullopt;
  return Dataset::open_to_write(options.dataset, reporter);
}

// The chosen rows that a model can evolve, in the order of the seed.
std::vector<Row> parents_in(const Dataset& dataset, const GenerateOptions& options) {
  std::vector<Row> parents = select(dataset, *options.from).rows;
  std::erase_if(
      parents, [](const Row& row) { return row.expect != Expect::answer || !row.history.empty(); });
  if (parents.empty())
    throw InputError(
        "--from: none of the chosen rows expects an answer and stands without earlier turns");
  std::ranges::sort(parents, {}, [&](const Row& row) { return stable_hash(row.id, options.seed); });
  return parents;
}

std::vector<generator::Covered> covered_by(const std::vector<Row>& rows,
                                           const generator::Corpus& corpus) {
  std::vector<generator::Covered> covered;
  for (const Row& row : rows) {
    const Evidence* source = source_of(row);
    if (source == nullptr || !is_live(row)) continue;
    if (const auto passage = corpus.passage_at(*source))
      covered.push_back({*passage, row.question});
  }
  return covered;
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
  done.run = run.id = sha256(to_run_file(run) + dataset.snapshot().id_of("rows")).substr(0, 8);
  for (Row& row : rows) row.provenance.run = run.id;
  files.merge(batch_files(run.id, rows));
  files.merge(catalogue_files(shelf.documents()));
  if (done.rows + done.documents_added + done.documents_updated > 0)
    files["runs/" + run.id + ".json"] = to_run_file(run);
  store::Changes changes(files.begin(), files.end());
  shelf.add_texts(changes);
  done.commit = dataset.commit(std::move(changes), commit_message(done, run));
}

}  // namespace

Generated generate(const GenerateOptions& options, Reporter& reporter) {
  std::optional<ModelRun> model;
  if (options.model) model.emplace(*options.model, options.reader.encoding, options.dry_run);
  generator::Reading reading = read_documents(options, reporter);
  Generated done{.documents = reading.documents.size(), .skipped = std::move(reading.skipped)};

  std::optional<Dataset> dataset = open_for(options, reporter);
  Shelf shelf(dataset ? &*dataset : nullptr, std::move(reading.documents));
  const fs::path home = dataset ? dataset->repository().private_folder() : options.dataset / ".git";
  Origins origins(home);
  for (const Document* document : shelf.updated()) origins.require_same(*document);
  done.documents_added = shelf.added().size();
  done.documents_updated = shelf.updated().size();
  std::vector<store::RowFile> row_files =
      dataset ? dataset->row_files().files : std::vector<store::RowFile>{};
  Revisions revisions;
  reanchor(row_files, shelf.updated(), revisions);
  const std::vector<Row> existing = distinct_rows(row_files);

  const generator::Corpus corpus(shelf.documents(), reporter);
  reporter.begin("Finding topics", 1);
  generator::Topics topics = generator::find_topics(corpus);
  done.topics = topics.names.size();

  Run run{.goldsmith_version = std::string(version()),
          .engine = "built-in",
          .seed = options.seed,
          .corpus_version = shelf.version(),
          .roots = reading.roots,
          .reader = options.reader,
          .kinds = options.kinds,
          .holdout_share = options.holdout_share.value_or(
              (dataset ? dataset->settings() : Settings{}).holdout_share),
          .rows_asked = options.rows};
  Admission admission(existing, run.holdout_share);
  AdmissionIntake intake(admission, corpus, run.holdout_share);
  generator::Job job{corpus,       topics,        {},           covered_by(existing, corpus),
                     options.rows, options.kinds, options.seed, intake,
                     reporter};
  if (options.from) job.parents = parents_in(*dataset, options);
  for (const std::size_t document : shelf.just_read()) {
    const generator::Outline& outline = corpus.outline(document);
    for (auto id = outline.first_passage; id < outline.end_passage; ++id) job.sources.push_back(id);
    done.documents_not_in_english += outline.language == "en" ? 0 : 1;
  }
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
  done.stale_rows = revisions.stale;
  if (options.dry_run) return done;

  reporter.begin("Committing", 1);
  const bool is_new = dataset->is_new();
  shelf.record_topics(corpus, topics);
  commit(*dataset, shelf, run, rows, std::move(revisions.files), done);
  origins.record(shelf.documents());
  if (model) model->settle(done.kinds, corpus);
  if (is_new) {
    reporter.note(fmt::format("Created the dataset {}. It stores the text of your documents.",
                              options.dataset.string()));
    if (const std::string advice = submodule_advice(options.dataset); !advice.empty())
      reporter.note(advice);
  }
  return done;
}

}  // namespace goldsmith::dataset
