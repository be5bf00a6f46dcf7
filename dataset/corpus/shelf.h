#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "dataset/dataset.h"
#include "generator/topics/topics.h"

namespace goldsmith::dataset {

// A document that was added (`before` has no id), updated, renamed or removed (`after` is null).
struct DocumentChange {
  Document before;
  const Document* after = nullptr;

  [[nodiscard]] bool is_added() const { return before.info.id.empty(); }
  [[nodiscard]] bool is_renamed() const {
    return !is_added() && after != nullptr && after->info.id != before.info.id;
  }
};

struct DocumentCounts {
  std::size_t added = 0;
  std::size_t updated = 0;
  std::size_t renamed = 0;
  std::size_t removed = 0;
};

// A dataset's documents with newly read ones laid over them.
class Shelf {
 public:
  // Both lists are sorted by id. The `replaced` documents give way to those that were read, or else
  // go. Throws InputError if any other one would be overwritten from another folder.
  Shelf(std::vector<Document> stored, std::vector<Document> read,
        const std::set<std::string>& replaced = {});
  Shelf(const Shelf&) = delete;

  // Sorted by id.
  [[nodiscard]] const std::vector<Document>& documents() const { return documents_; }
  [[nodiscard]] const std::vector<std::size_t>& just_read() const { return just_read_; }
  [[nodiscard]] const std::vector<DocumentChange>& changes() const { return changes_; }
  [[nodiscard]] DocumentCounts counts() const;

  // A hash of the ids and texts of the documents that were read.
  [[nodiscard]] std::string version_of_read() const;

  void record_topics(const generator::Corpus& corpus, const generator::Topics& topics);
  // Finds the topics first, if any document changed.
  void record_topics(Reporter& reporter);

  // Commits the documents, together with `files`.
  std::string commit(Dataset& dataset, Files files, const std::string& message,
                     store::Changes more = {}) const;

 private:
  void lay_over(Document stored, Document& fresh, bool is_replaced);
  void pair_renamed();

  std::vector<Document> documents_;
  std::vector<std::size_t> just_read_;
  std::vector<DocumentChange> changes_;
};

// A hash of every document's id and text.
std::string corpus_version(std::span<const Document> documents);

}  // namespace goldsmith::dataset
