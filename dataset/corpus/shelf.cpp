#include "dataset/corpus/shelf.h"

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"
#include "base/parallel.h"
#include "base/strings.h"
#include "dataset/corpus/renames.h"
#include "schema/json.h"

namespace goldsmith::dataset {
namespace {

std::string hash_line(const Document& document) {
  return sha256(document.text) + "  " + document.info.id;
}

// The user may have added aliases by hand, and their index may still use an old name.
void keep_names(const DocumentInfo& old, DocumentInfo& info) {
  std::set<std::string> known(info.aliases.begin(), info.aliases.end());
  known.insert(info.id);
  for (const std::string& alias : old.aliases) {
    if (known.insert(alias).second) info.aliases.push_back(alias);
  }
  if (known.insert(old.id).second) info.aliases.push_back(old.id);
}

// One for each folder that the documents were read from.
Files catalogue_files(std::span<const Document> documents) {
  std::map<std::string, std::vector<const DocumentInfo*>> by_file;
  for (const Document& document : documents) {
    const std::string& root = document.info.root;
    by_file["sources/" + (is_valid_doc_id(root) ? root : "_") + ".json"].push_back(&document.info);
  }
  Files files;
  for (const auto& [path, infos] : by_file) files[path] = to_sources_file(infos);
  return files;
}

}  // namespace

Shelf::Shelf(std::vector<Document> stored, std::vector<Document> read,
             const std::set<std::string>& replaced) {
  documents_.reserve(stored.size() + read.size());  // So that pointers into it hold.
  auto old = stored.begin();
  const auto pass_stored = [&] {
    if (replaced.contains(old->info.id)) {
      changes_.push_back({std::move(*old++)});
    } else {
      documents_.push_back(std::move(*old++));
    }
  };
  for (Document& fresh : read) {
    while (old != stored.end() && old->info.id < fresh.info.id) pass_stored();
    just_read_.push_back(documents_.size());
    Document& document = documents_.emplace_back(std::move(fresh));
    if (old != stored.end() && old->info.id == document.info.id) {
      lay_over(std::move(*old++), document, replaced.contains(document.info.id));
    } else {
      changes_.push_back({{}, &document});
    }
  }
  while (old != stored.end()) pass_stored();
  pair_renamed();
}

void Shelf::lay_over(Document stored, Document& fresh, bool is_replaced) {
  keep_names(stored.info, fresh.info);
  if (stored.text == fresh.text) {
    if (!is_replaced) fresh.info.root = stored.info.root;
    fresh.info.topics = std::move(stored.info.topics);
  } else if (is_replaced || stored.info.root == fresh.info.root) {
    changes_.push_back({std::move(stored), &fresh});
  } else {
    throw InputError(
        "{} is already stored from the folder '{}', and '{}' has another. Read it with --prefix "
        "NAME to keep both, or replace that folder with 'goldsmith refresh'.",
        stored.info.id, stored.info.root, fresh.info.root);
  }
}

void Shelf::pair_renamed() {
  std::vector<DocumentChange*> gone;
  std::vector<DocumentChange*> come;
  std::vector<std::string_view> old_texts;
  std::vector<std::string_view> new_texts;
  for (DocumentChange& change : changes_) {
    if (change.after == nullptr) {
      gone.push_back(&change);
      old_texts.push_back(change.before.text);
    } else if (change.is_added()) {
      come.push_back(&change);
      new_texts.push_back(change.after->text);
    }
  }
  for (const auto& [from, to] : find_renames(old_texts, new_texts)) {
    gone[from]->after = std::exchange(come[to]->after, nullptr);
    keep_names(gone[from]->before.info,
               documents_[static_cast<std::size_t>(gone[from]->after - documents_.data())].info);
  }
  std::erase_if(changes_,
                [](auto& change) { return change.is_added() && change.after == nullptr; });
}

DocumentCounts Shelf::counts() const {
  DocumentCounts counts;
  for (const DocumentChange& change : changes_) {
    ++(change.is_added()         ? counts.added
       : change.after == nullptr ? counts.removed
       : change.is_renamed()     ? counts.renamed
                                 : counts.updated);
  }
  return counts;
}

std::string corpus_version(std::span<const Document> documents) {
  std::vector<std::string> lines(documents.size());
  parallel_for(lines.size(), [&](std::size_t i) { lines[i] = hash_line(documents[i]); });
  return sha256(join(lines, "\n"));
}

std::string Shelf::version_of_read() const {
  std::string lines;
  for (const std::size_t document : just_read_) lines += hash_line(documents_[document]);
  return sha256(lines);
}

void Shelf::record_topics(const generator::Corpus& corpus, const generator::Topics& topics) {
  for (std::size_t i = 0; i < documents_.size(); ++i) {
    documents_[i].info.topics = generator::topic_runs(corpus, topics, i);
  }
}

void Shelf::record_topics(Reporter& reporter) {
  if (changes_.empty()) return;
  const generator::Corpus corpus(documents_, reporter);
  record_topics(corpus, generator::find_topics(corpus));
}

std::string Shelf::commit(Dataset& dataset, Files files, const std::string& message,
                          store::Changes more) const {
  if (!changes_.empty() || !just_read_.empty()) {
    files.merge(catalogue_files(documents_));
    for (const auto& [path, id] : dataset.tip().list("sources", ".json")) {
      if (!files.contains(path)) more[path] = std::nullopt;
    }
  }
  for (const DocumentChange& change : changes_) {
    if (!change.is_added()) more.emplace(corpus_path(change.before.info.id), std::nullopt);
    if (change.after != nullptr) more[corpus_path(change.after->info.id)] = change.after->text;
  }
  return dataset.commit(files, message, std::move(more));
}

}  // namespace goldsmith::dataset
