#include "dataset/review/sitting.h"

#include <algorithm>
#include <thread>

#include "base/hash.h"
#include "base/parallel.h"
#include "dataset/admission.h"
#include "dataset/lookup.h"
#include "schema/json.h"
#include "store/commit.h"

namespace goldsmith::dataset {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kReach = 20'000;
constexpr std::size_t kMostUncommitted = 200;

// A page cannot wait out a long run of `generate`.
store::WriteLock lock_soon(const fs::path& folder) {
  for (int tries = 0; tries < 100; ++tries) {
    if (auto lock = store::WriteLock::if_free(folder)) return std::move(*lock);
    std::this_thread::sleep_for(50ms);
  }
  throw OutsideError(
      "another goldsmith command is writing to the dataset. Try again when it is done.");
}

}  // namespace

std::string version_of(const Row& row) {
  return fmt::format("{:016x}", stable_hash(to_json_line(row)));
}

Sitting::Sitting(const fs::path& folder, std::string reviewer, Reporter& reporter)
    : dataset_(Dataset::open(folder)),
      reviewer_(std::move(reviewer)),
      reporter_(reporter),
      journal_(dataset_.repository()) {
  store::require_writable(dataset_.repository());
  if (reviewer_.empty()) reviewer_ = store::user_name(dataset_.repository());
  load(dataset_.tip().row_paths(), Edition());
  update_index(dataset_);
  catch_up();
}

void Sitting::load(const std::vector<std::string>& paths, const Edition& before) {
  const Edition& tip = dataset_.tip();
  std::set<std::string> gone;
  for (const RowFile& file : before.row_files(paths)) {
    for (const Row& row : file.rows) gone.insert(row.id);
  }
  in_order(
      paths.size(),
      [&](std::size_t i) {
        std::vector<std::pair<text::Terms, Row>> rows;
        for (Row& row : tip.row_file(paths[i]).rows)
          rows.emplace_back(Catalogue::terms_of(row), std::move(row));
        return rows;
      },
      [&](std::size_t i, const auto& rows) {
        for (const auto& [terms, row] : rows) {
          catalogue_.put(row, paths[i], terms);
          gone.erase(row.id);
        }
      });
  for (const std::string& id : gone) catalogue_.remove(id);
  if (!editor_ || tip.id_of("corpus") != before.id_of("corpus") ||
      tip.id_of("sources") != before.id_of("sources")) {
    catalogue_.set_topics(tip.catalogue());
    nearest_.emplace(editor_.emplace(dataset_).documents())("");
  }
}

void Sitting::catch_up() {
  const Edition before = dataset_.tip();
  const bool has_moved = dataset_.follow_tip();
  if (has_moved) load(differing_paths(before, dataset_.tip(), "rows", ".json"), before);
  if (std::exchange(journal_stamp_, journal_.stamp()) == journal_stamp_ && !has_moved) return;
  std::map<std::string, Decision> known = std::exchange(decisions_, journal_.read());
  std::erase_if(decisions_, [&](const auto& entry) {
    return dataset_.tip().row_in(entry.second.file, entry.first) != entry.second.committed;
  });
  known.insert(decisions_.begin(), decisions_.end());
  // A commit has brought the others up to date.
  for (const auto& [id, decision] : known) {
    if (const bool is_waiting = decisions_.contains(id); is_waiting || !has_moved) {
      const Row& now = is_waiting ? decisions_.at(id).row : decision.committed;
      catalogue_.put(now, decision.file, Catalogue::terms_of(now));
    }
  }
}

const std::string& Sitting::file_of(const std::string& id) const {
  const Catalogue::Entry* entry = catalogue_.find(id);
  if (entry == nullptr) throw InputError("no row has the id {}", id);
  return *entry->file;
}

Row Sitting::row(const std::string& id) const {
  const auto decided = decisions_.find(id);
  return decided != decisions_.end() ? decided->second.row
                                     : dataset_.tip().row_in(file_of(id), id).value();
}

std::vector<SourceView> Sitting::sources(const Row& row) {
  return sources_of(row, editor_->corpus(), kReach, std::ref(*nearest_));
}

std::vector<SourceView> Sitting::search_corpus(const std::string& words) {
  return sources({.question = words});
}

Row Sitting::change(const std::string& id, const std::string& version,
                    const std::function<Row(const Row&)>& make) {
  if (decisions_.size() >= kMostUncommitted) commit();
  const store::WriteLock lock = lock_soon(dataset_.repository().folder());
  catch_up();
  store::require_writable(dataset_.repository());
  const Row before = row(id);
  if (version_of(before) != version)
    throw RowChanged("row {} changed after it was shown, so nothing was saved. Look at it again.",
                     id);
  const std::string file = file_of(id);
  if (dataset_.tip().with_working_files(dataset_.repository().folder(), {file}).id_of(file) !=
      dataset_.tip().id_of(file))
    throw RowChanged(
        "{} has uncommitted edits, so nothing was saved. Run 'goldsmith commit', or restore it "
        "with git.",
        file);
  Decision decision{file, decisions_.contains(id) ? decisions_.at(id).committed : before,
                    make(before)};
  if (decision.row.question != before.question) {
    for (const auto& [other, waiting] : decisions_) {
      if (other != id && fingerprint_of(waiting.row) == fingerprint_of(decision.row))
        throw InputError("row {} has that question already", other);
    }
  }
  journal_.append(decision, lock);
  journal_stamp_ = journal_.stamp();
  catalogue_.put(decision.row, file, Catalogue::terms_of(decision.row));
  decisions_.erase(id);
  if (decision.row != decision.committed) decisions_[id] = decision;
  return decision.row;
}

Row Sitting::decide(const std::string& id, const std::string& version, Verdict verdict) {
  verdict.reviewer = reviewer_;
  Row earlier;
  Row now = change(id, version, [&](const Row& before) {
    return editor_->edited(earlier = before, assignments_for(verdict, before));
  });
  undoable_.emplace_back(std::move(earlier), version_of(now));
  return now;
}

Row Sitting::undo() {
  if (undoable_.empty()) throw InputError("there is nothing to undo");
  const std::pair<Row, std::string> last = std::move(undoable_.back());
  undoable_.pop_back();
  return change(last.first.id, last.second, [&](const Row&) { return last.first; });
}

void Sitting::commit() {
  if (journal_.is_empty()) return;
  lock_soon(dataset_.repository().folder());
  update_index(Dataset::open_to_write(dataset_.repository().folder(), reporter_));
  catch_up();
}

}  // namespace goldsmith::dataset
