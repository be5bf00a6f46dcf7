#pragma once

#include "base/error.h"
#include "dataset/edit/editor.h"
#include "dataset/history/log.h"
#include "dataset/review/catalogue.h"
#include "dataset/review/journal.h"
#include "dataset/review/sources.h"
#include "dataset/review/verdict.h"

namespace goldsmith::dataset {

// The row is no longer the one that the reviewer saw.
struct RowChanged : InputError {
  using InputError::InputError;
};

// Equal for equal rows.
std::string version_of(const Row& row);

// One person's review of a dataset that others may change meanwhile. It holds no lock between
// calls, and is for one thread at a time. Each call throws InputError for a row that is not there.
class Sitting {
 public:
  Sitting(const fs::path& folder, std::string reviewer, Reporter& reporter);

  // Takes in what others have committed or decided. Call it before the rest.
  void catch_up();

  [[nodiscard]] const Dataset& dataset() const { return dataset_; }
  [[nodiscard]] const Catalogue& catalogue() const { return catalogue_; }
  [[nodiscard]] const std::string& reviewer() const { return reviewer_; }
  [[nodiscard]] std::size_t uncommitted() const { return decisions_.size(); }

  [[nodiscard]] Row row(const std::string& id) const;
  [[nodiscard]] std::vector<SourceView> sources(const Row& row);
  [[nodiscard]] std::vector<SourceView> search_corpus(const std::string& words);

  // Both are on disk when they return the row as it now is, and throw RowChanged unless it still
  // has the version that the reviewer saw.
  Row decide(const std::string& id, const std::string& version, Verdict verdict);
  Row undo();

  void commit();

 private:
  void load(const std::vector<std::string>& paths, const Edition& before);
  Row change(const std::string& id, const std::string& version,
             const std::function<Row(const Row&)>& make);
  [[nodiscard]] const std::string& file_of(const std::string& id) const;

  Dataset dataset_;
  std::string reviewer_;
  Reporter& reporter_;
  Journal journal_;
  std::string journal_stamp_;
  std::map<std::string, Decision> decisions_;
  Catalogue catalogue_;
  std::optional<Editor> editor_;
  std::optional<NearestPassages> nearest_;
  std::vector<std::pair<Row, std::string>> undoable_;  // A row, and the version that replaced it.
};

}  // namespace goldsmith::dataset
