#include "dataset/generate.h"

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"
#include "base/parallel.h"
#include "base/version.h"
#include "dataset/admission.h"
#include "dataset/anchoring.h"
#include "dataset/dataset.h"
#include "dataset/location.h"
#include "dataset/shelf.h"
#include "generator/builtin/engine.h"
#include "schema/json.h"

namespace goldsmith::dataset {
namespace {

using generator::PassageId;

class AdmissionIntake final : public generator::Intake {
 public:
  AdmissionIntake(Admission& admission, const generator::Corpus& corpus, double share)
      : admission_(admission), corpus_(corpus), share_(share) {}

  [[nodiscard]] bool is_holdout(PassageId passage) const override {
    return falls_in_holdout(corpus_[passage].text, share_);
  }
  [[nodiscard]] std::string id_of(const std::string& question) const override {
    return admission_.id_of(question);
  }
  [[nodiscard]] bool would_admit(const Row& row) const override {
    return id_of(row.question).empty() && !admission_.is_duplicate(row) &&
           !admission_.would_straddle(row);
  }
  void admit(Row row, PassageId passage) override {
    admission_.admit(std::move(row), corpus_[passage].text);
  }

 private:
  Admission& admission_;
  const generator::Corpus& corpus_;
  double share_;
};

void report_skipped(const std::vector<generator::Skipped>& skipped, Reporter& reporter) {
  constexpr std::size_t kMostNamed = 10;
  std::vector<std::string> without_reader;
  for (const generator::Skipped& file : skipped) {
    if (file.has_no_reader) {
      without_reader.push_back(file.path);
    } else {
      reporter.note(fmt::format("Skipped {}: {}", file.path, file.cause));
    }
  }
  if (without_reader.empty()) return;
  const std::size_t count = without_reader.size();
  without_reader.resize(std::min(count, kMostNamed));
  reporter.note(fmt::format("Skipped {} of a binary or unsupported type: {}{}",
                            counted(count, "file"), join(without_reader, ", "),
                            count > kMostNamed ? ", … (--json names all)" : ""));
}

std::vector<PassageId> covered_passages(const std::vector<Row>& rows,
                                        const generator::Corpus& corpus) {
  std::vector<PassageId> covered;
  for (const Row& row : rows) {
    const Evidence* source = source_of(row);
    if (source == nullptr || !is_live(row)) continue;
    if (const auto passage = corpus.passage_at(*source)) covered.push_back(*passage);
  }
  return covered;
}

std::string commit_message(const Generated& done, const Run& run) {
  std::string message =
      fmt::format("Generate {} from {}\n\n", counted(done.rows, "row"), join(run.roots, ", "));
  message += fmt::format("Documents: {} added, {} updated.\n", done.documents_added,
                         done.documents_updated);
  if (done.stale_rows > 0)
    message += fmt::format("Now stale: {}.\n", counted(done.stale_rows, "row"));
  return message + fmt::format("Run: {}\n", run.id);
}

}  // namespace

Generated generate(const GenerateOptions& options, Reporter& reporter) {
  generator::Reading reading = generator::read_folders(options.corpus, options.reader, reporter);
  report_skipped(reading.skipped, reporter);
  if (reading.documents.empty()) {
    throw InputError(
        "found no document to read. Goldsmith reads Markdown, MDX, HTML, text, "
        "reStructuredText, PDF, DOCX, CSV and JSON Lines.");
  }
  Generated done{.documents = reading.documents.size(), .skipped = std::move(reading.skipped)};

  Dataset dataset = Dataset::open_to_write(options.dataset, reporter);
  Shelf shelf(dataset, std::move(reading.documents));
  done.documents_added = shelf.added().size();
  done.documents_updated = shelf.updated().size();
  std::vector<store::RowFile> row_files = dataset.row_files().files;
  Reanchored moved = reanchor(row_files, shelf.updated());
  done.stale_rows = moved.stale;
  const std::vector<Row> existing = distinct_rows(std::move(row_files));

  const generator::Corpus corpus(shelf.documents(), reporter);
  reporter.begin("Finding topics", 1);
  const generator::Topics topics = generator::find_topics(corpus);
  done.topics = topics.names.size();
  shelf.record_topics(corpus, topics);

  Run run{.goldsmith_version = std::string(version()),
          .engine = "built-in",
          .seed = options.seed,
          .corpus_version = shelf.version(),
          .roots = reading.roots,
          .reader = options.reader,
          .kinds = options.kinds,
          .holdout_share = options.holdout_share.value_or(dataset.settings().holdout_share),
          .rows_asked = options.rows};
  Admission admission(existing, run.holdout_share);
  AdmissionIntake intake(admission, corpus, run.holdout_share);
  generator::Job job{corpus,       topics,        {},           covered_passages(existing, corpus),
                     options.rows, options.kinds, options.seed, intake,
                     reporter};
  for (const std::size_t document : shelf.just_read()) {
    const generator::Outline& outline = corpus.outline(document);
    for (PassageId id = outline.first_passage; id < outline.end_passage; ++id)
      job.sources.push_back(id);
    done.documents_not_in_english += outline.language == "en" ? 0 : 1;
  }
  done.kinds = generator::run_builtin_engine(job);

  std::vector<Row>& rows = admission.admitted();
  done.rows = run.rows_added = rows.size();
  done.holdout_rows = static_cast<std::size_t>(std::ranges::count_if(rows, &Row::holdout));
  done.run = run.id = sha256(to_run_file(run) + dataset.snapshot().id_of("rows")).substr(0, 8);
  for (Row& row : rows) row.provenance.run = run.id;

  Files files = batch_files(run.id, rows);
  files.merge(moved.files);
  files.merge(catalogue_files(shelf.documents()));
  if (done.rows + done.documents_added + done.documents_updated > 0)
    files["runs/" + run.id + ".json"] = to_run_file(run);
  store::Changes changes(files.begin(), files.end());
  shelf.add_texts(changes);

  reporter.begin("Committing", 1);
  const bool is_new = dataset.is_new();
  done.commit = dataset.commit(std::move(changes), commit_message(done, run));
  if (is_new) {
    reporter.note(fmt::format("Created the dataset {}. It stores the text of your documents.",
                              options.dataset.string()));
    if (const std::string advice = submodule_advice(options.dataset); !advice.empty())
      reporter.note(advice);
  }
  return done;
}

}  // namespace goldsmith::dataset
