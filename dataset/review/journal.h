#pragma once

#include "dataset/dataset.h"

namespace goldsmith::dataset {

// A row as a reviewer left it.
struct Decision {
  std::string file;
  Row committed;  // As it was before the first decision about it.
  Row row;
};

// Decisions that are on disk but not yet in a commit. The next command to open the dataset commits
// them, so a sitting makes few commits and a crash loses nothing.
class Journal {
 public:
  explicit Journal(const store::Repository& repository)
      : file_(repository.private_folder() / "decisions.jsonl") {}

  [[nodiscard]] bool is_empty() const { return !fs::exists(file_); }
  // Differs whenever the content does.
  [[nodiscard]] std::string stamp() const;
  // The latest about each row, by id.
  [[nodiscard]] std::map<std::string, Decision> read() const;

  // Flushed before it returns.
  void append(const Decision& decision, const store::WriteLock& lock) const;

  // `dataset` is open to write. A decision about a row that git has changed since is set aside and
  // reported, or left for later if there is no `reporter`. Throws InputError, and keeps them all,
  // if hand edits are in the way.
  void commit(Dataset& dataset, Reporter* reporter) const;

 private:
  fs::path file_;
};

}  // namespace goldsmith::dataset
