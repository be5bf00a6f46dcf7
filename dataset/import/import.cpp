#include "dataset/import/import.h"

#include <algorithm>
#include <set>
#include <variant>

#include "base/error.h"
#include "base/hash.h"
#include "base/parallel.h"
#include "base/version.h"
#include "dataset/corpus/anchoring.h"
#include "dataset/import/formats.h"
#include "dataset/import/preparation.h"
#include "dataset/location.h"
#include "dataset/lookup.h"
#include "text/unicode.h"

namespace goldsmith::dataset {
namespace {

constexpr std::size_t kMostErrorsShown = 10;

// Admits records in order, and keeps only their files' bytes, so that memory stays near the input's
// size.
class Importer {
 public:
  Importer(const ImportOptions& options, const Edition& tip, const Locator& corpus, Run& run,
           Files& files, Imported& done)
      : options_(options),
        tip_(tip),
        corpus_(corpus),
        run_(run),
        files_(files),
        done_(done),
        admission_(tip, run.holdout_share, files) {}

  void add(const Batch& batch, const std::string& name, Reporter& reporter) {
    using Result = std::variant<std::string, Prepared>;
    reporter.begin("Importing", batch.size);
    each_in_order(
        batch.size,
        [&](std::size_t i) -> Result {
          try {
            return prepare(batch.row(i, corpus_.names()), corpus_, options_, run_.id);
          } catch (const InputError& error) {
            return error.what();
          }
        },
        [&](std::size_t i, Result& result) {
          const auto place = [&] { return name + ": " + batch.place_of(i); };
          try {
            if (const auto* error = std::get_if<std::string>(&result))
              throw InputError("{}", *error);
            admit(std::get<Prepared>(std::move(result)), place);
          } catch (const InputError& error) {
            done_.bad_records.push_back(place() + ": " + error.what());
            if (done_.bad_records.size() > kMostErrorsShown) stop_at_bad_records();
          }
          batch.forget_before(i);
          reporter.step();
        });
  }

  void finish() {
    stop_at_bad_records();
    write_rows();
    for (const std::string& parent : parents_) {
      if (!admission_.has_id(parent)) run_.absent.push_back(parent);
    }
    std::ranges::copy_if(cited_, std::back_inserter(run_.absent),
                         [&](auto& path) { return tip_.id_of(path).empty(); });
  }

 private:
  template <typename Place>
  void admit(Prepared prepared, Place place) {
    if (const auto twin = admission_.admit(std::move(prepared.applicant))) {
      ++done_.duplicates;
      done_.duplicates_of_retired += twin->is_retired ? 1 : 0;
      if (twin->has_other_answer) done_.other_answers.push_back({place(), twin->of});
      if (twin->moves_it) done_.moved_to_holdout.push_back({place(), twin->of});
      return;
    }
    const Row& row = admission_.admitted().back();
    ++done_.rows;
    done_.holdout_rows += row.holdout ? 1 : 0;
    done_.unlabelled_rows += row.status == Status::needs_label ? 1 : 0;
    done_.quotes_anchored += prepared.quotes_anchored;
    done_.quotes_not_found += prepared.quotes_not_found;
    if (!row.parent.empty()) parents_.insert(row.parent);
    if (!row.provenance.run.empty() && row.provenance.run != run_.id)
      cited_.insert(run_path(row.provenance.run));
    for (const auto* places : place_lists(row)) {
      for (const Evidence& cited : *places) {
        if (cited.span && corpus_.document(cited.doc) == nullptr)
          cited_.insert(corpus_path(cited.doc));
      }
    }
    if (admission_.admitted().size() == kRowsInAFile) write_rows();
  }

  void write_rows() {
    if (!admission_.admitted().empty())
      files_[rows_path(run_.id, ++written_)] = to_rows_file(admission_.admitted());
    admission_.admitted().clear();
  }

  void stop_at_bad_records() const {
    if (options_.skip_bad || done_.bad_records.empty()) return;
    throw InputError("{}\n{}Nothing was imported. --skip-bad imports the other records.",
                     join(done_.bad_records, "\n"),
                     done_.bad_records.size() > kMostErrorsShown ? "There may be more. " : "");
  }

  const ImportOptions& options_;
  const Edition& tip_;
  const Locator& corpus_;
  Run& run_;
  Files& files_;
  Imported& done_;
  Admission admission_;
  std::size_t written_ = 0;
  std::set<std::string> parents_;
  std::set<std::string> cited_;
};

// The rows may be in files of the tip, or in those that are about to be committed.
void move_to_holdout(const Edition& tip, const std::string& run, Files& files, Imported& done) {
  std::set<std::string> ids;
  for (const Imported::Repeat& moved : done.moved_to_holdout) ids.insert(moved.id);
  if (ids.empty()) return;
  const std::vector<std::string> stored = tip.row_paths();
  std::set<std::string> paths(stored.begin(), stored.end());
  for (std::size_t n = 1; files.contains(rows_path(run, n)); ++n) paths.insert(rows_path(run, n));
  for (const std::string& path : paths) {
    const bool is_new = tip.id_of(path).empty();
    std::vector<RowFile> file{files.contains(path)
                                  ? RowFile{path, parse_rows_file(path, files[path])}
                                  : tip.row_file(path)};
    revise_rows(file, files, [&](Row& row) {
      if (!ids.contains(row.id) || std::exchange(row.holdout, true)) return;
      row.seen_by_tuning = !is_new;
      done.holdout_rows += is_new ? 1 : 0;
    });
  }
}

std::vector<Document> documents_of(std::vector<Batch>& batches) {
  std::vector<Document> documents;
  for (Batch& batch : batches)
    std::ranges::move(std::exchange(batch.documents, {}), std::back_inserter(documents));
  std::ranges::sort(documents, {}, [](const Document& d) -> auto& { return d.info.id; });
  const auto repeats = std::ranges::unique(documents, [](const Document& a, const Document& b) {
    if (a.info.id == b.info.id && a.text != b.text)
      throw InputError("two of the files have different documents called {}", a.info.id);
    return a.info.id == b.info.id;
  });
  documents.erase(repeats.begin(), repeats.end());
  return documents;
}

std::string commit_message(const Imported& done) {
  std::vector<std::string> names;
  names.reserve(done.files.size());
  for (const InputFile& file : done.files) names.push_back(file.name);
  return fmt::format(
      "Import {} from {}\n\nDuplicates skipped: {}. Moved to the holdout: {}. Documents: {}.\n",
      counted(done.rows, "row"), join(names, ", "), done.duplicates, done.moved_to_holdout.size(),
      done.documents);
}

}  // namespace

Imported import_files(const ImportOptions& options, Reporter& reporter) {
  if (options.files.empty())
    throw InputError("name a file of questions, as in: goldsmith import questions.csv");
  const Columns columns(options.mappings);
  // A new dataset is made only once there is something to put in it.
  std::optional<Dataset> dataset;
  if (fs::exists(options.dataset / ".git")) {
    dataset = Dataset::open_or_create(options.dataset, reporter);
  } else {
    require_room_for_dataset(options.dataset);
  }
  const Edition tip = dataset ? dataset->tip() : Edition();
  std::vector<Document> stored = tip.documents();

  Imported done;
  std::vector<Batch> batches;
  std::string identity = tip.id_of("rows") + options.id_prefix + join(options.mappings, "\n") +
                         join(options.tags, "\n");
  {
    const Locator locator(stored);
    for (const fs::path& file : options.files) {
      const Batch& batch = batches.emplace_back(read_batch(
          file, {options.format, options.encoding, options.queries, columns, locator, reporter}));
      if (batch.size == 0) throw InputError("{}: it holds no record", file.string());
      done.files.push_back(
          {text::printable((file.has_filename() ? file : file.parent_path()).filename().string()),
           batch.format});
      identity += batch.hash;
    }
  }
  Shelf shelf(std::move(stored), documents_of(batches));
  done.documents = shelf.changes().size();
  std::vector<RowFile> row_files =
      shelf.changes().empty() ? std::vector<RowFile>{} : tip.row_files();
  Revisions revisions = follow(tip, row_files, shelf);
  done.stale_rows = revisions.stale.size();
  Files& files = revisions.files;

  Run run{.goldsmith_version = std::string(version()),
          .engine = "import",
          .corpus_version = corpus_version(shelf.documents()),
          .reader = {.encoding = options.encoding},
          .holdout_share = options.holdout_share.value_or(
              (dataset ? dataset->settings() : Settings{}).holdout_share),
          .files = done.files};
  run.id = sha256(to_run_file(run) + identity).substr(0, 8);
  {
    const Locator corpus(shelf.documents());
    Importer importer(options, tip, corpus, run, files, done);
    for (std::size_t i = 0; i < batches.size(); ++i)
      importer.add(std::exchange(batches[i], {}), options.files[i].string(), reporter);
    importer.finish();
  }
  move_to_holdout(tip, run.id, files, done);
  if (options.dry_run || (files.empty() && done.documents == 0)) return done;

  reporter.begin("Committing", 1);
  if (!dataset) {
    dataset = Dataset::open_or_create(options.dataset, reporter);
    if (!dataset->tip().id_of(std::string(kSettingsFile)).empty()) {
      dataset.reset();  // Another command made it meanwhile.
      return import_files(options, reporter);
    }
  }
  shelf.record_topics(reporter);
  run.rows_added = done.rows;
  files[run_path(run.id)] = to_run_file(run);
  done.commit = shelf.commit(*dataset, std::move(files), commit_message(done));
  update_index(*dataset);
  return done;
}

}  // namespace goldsmith::dataset
