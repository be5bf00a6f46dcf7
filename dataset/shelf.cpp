#include "dataset/shelf.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/parallel.h"
#include "base/strings.h"

namespace goldsmith::dataset {

Shelf::Shelf(const Dataset* dataset, std::vector<Document> read) {
  std::vector<DocumentInfo> catalogue =
      dataset != nullptr ? dataset->catalogue() : std::vector<DocumentInfo>{};
  documents_.reserve(catalogue.size() + read.size());  // So that pointers into it hold.
  auto stored = catalogue.begin();
  const auto keep_stored = [&] {
    std::string text = dataset->text_of(stored->id);
    documents_.push_back({std::move(*stored++), std::move(text)});
  };
  for (Document& fresh : read) {
    while (stored != catalogue.end() && stored->id < fresh.info.id) keep_stored();
    just_read_.push_back(documents_.size());
    Document& document = documents_.emplace_back(std::move(fresh));
    if (stored == catalogue.end() || stored->id != document.info.id) {
      added_.push_back(&document);
      continue;
    }
    const bool is_unchanged = dataset->text_of(stored->id) == document.text;
    if (stored->root != document.info.root && !is_unchanged) {
      throw InputError(
          "{} is already stored from the folder '{}', and '{}' has another. Read it "
          "with --prefix NAME to keep both.",
          stored->id, stored->root, document.info.root);
    }
    if (is_unchanged) {
      document.info.root = stored->root;
      document.info.topics = std::move(stored->topics);
    } else {
      updated_.push_back(&document);
    }
    ++stored;
  }
  while (stored != catalogue.end()) keep_stored();

  hashes_.resize(documents_.size());
  parallel_for(hashes_.size(), [&](std::size_t i) {
    hashes_[i] = sha256(documents_[i].text) + "  " + documents_[i].info.id;
  });
}

std::string Shelf::version() const { return sha256(join(hashes_, "\n")); }

std::string Shelf::version_of_read() const {
  std::string lines;
  for (const std::size_t document : just_read_) lines += hashes_[document];
  return sha256(lines);
}

void Shelf::record_topics(const generator::Corpus& corpus, const generator::Topics& topics) {
  for (std::size_t i = 0; i < documents_.size(); ++i) {
    documents_[i].info.topics = generator::topic_runs(corpus, topics, i);
  }
}

void Shelf::add_texts(store::Changes& changes) const {
  for (const auto* documents : {&added_, &updated_}) {
    for (const Document* document : *documents)
      changes[corpus_path(document->info.id)] = document->text;
  }
}

}  // namespace goldsmith::dataset
