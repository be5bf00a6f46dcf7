#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "dataset/dataset.h"
#include "generator/topics/topics.h"

namespace goldsmith::dataset {

// A dataset's documents with newly read ones laid over them. None is ever removed.
class Shelf {
 public:
  // `dataset` is null if there is none yet. `read` is sorted by id. Throws InputError if one of
  // them is stored from another folder.
  Shelf(const Dataset* dataset, std::vector<Document> read);

  // Sorted by id.
  [[nodiscard]] const std::vector<Document>& documents() const { return documents_; }
  [[nodiscard]] const std::vector<std::size_t>& just_read() const { return just_read_; }
  [[nodiscard]] const std::vector<const Document*>& added() const { return added_; }
  [[nodiscard]] const std::vector<const Document*>& updated() const { return updated_; }

  // A hash of every document's id and text.
  [[nodiscard]] std::string version() const;
  [[nodiscard]] std::string version_of_read() const;

  void record_topics(const generator::Corpus& corpus, const generator::Topics& topics);
  // Adds the texts that are new or changed. They point into the shelf.
  void add_texts(store::Changes& changes) const;

 private:
  std::vector<Document> documents_;
  std::vector<std::string> hashes_;
  std::vector<std::size_t> just_read_;
  std::vector<const Document*> added_;
  std::vector<const Document*> updated_;
};

}  // namespace goldsmith::dataset
