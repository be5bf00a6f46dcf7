#include "dataset/corpus/refresh.h"

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"
#include "base/strings.h"
#include "base/version.h"
#include "dataset/corpus/origins.h"
#include "dataset/corpus/reading.h"
#include "dataset/corpus/renames.h"
#include "schema/json.h"

namespace goldsmith::dataset {
namespace {

using Names = std::set<std::string>;

std::string listed(const Names& names) { return join({names.begin(), names.end()}, ", "); }

// One folder's documents, and the stored ones that they replace.
class Replacement {
 public:
  Replacement(const fs::path& folder, const RefreshOptions& options, const Dataset& dataset,
              const std::vector<Document>& stored, Reporter& reporter)
      : folder_(folder), stored_(stored), origins_(dataset.repository().private_folder()) {
    if (!fs::is_directory(folder))
      throw InputError(
          "{} is not a folder. To update single files, use 'goldsmith generate FILE --rows 0'.",
          folder.string());
    name_ = fs::canonical(folder).filename();
    for (const Document& document : stored) roots_.insert(document.info.root);
    root_ = !options.root.empty()                      ? options.root
            : roots_.empty() || roots_.contains(name_) ? name_
                                                       : likely_root(options.reader);
    if (!roots_.contains(root_) && !roots_.empty())
      throw InputError("--root: '{}' is not one of: {}", root_, listed(roots_));
    readers_ = readers_for(dataset.tip().runs(), options.reader);
    for (const ReaderSettings& reader : readers_) {
      generator::Reading reading = read_documents({folder}, reader, reporter);
      for (Document& document : reading.documents)
        read_.emplace(document.info.id, std::move(document));
    }
  }

  void add_to(std::map<std::string, Document>& read, Names& replaced, std::vector<Run>& runs) && {
    const std::string prefix =
        readers_[0].prefix.empty() ? "" : std::string(trim_end(readers_[0].prefix, "/")) + "/";
    const bool was_read_here = std::ranges::any_of(stored_, [&](auto& d) {
      return is_within(origins_.file_of(d.info.id), fs::canonical(folder_));
    });
    for (const Document& document : stored_) {
      const std::string& id = document.info.id;
      if (document.info.root != root_ || !id.starts_with(prefix)) continue;
      // A file that is still there, but unreadable or left out this time, keeps its stored text.
      // So does one from a namesake of this folder.
      const fs::path origin = origins_.file_of(id);
      const bool is_namesakes =
          was_read_here && fs::exists(origin) && !is_within(origin, fs::canonical(folder_));
      const fs::path file = folder_ / id.substr(prefix.size());
      if (is_namesakes) continue;
      if (read_.contains(id) || !fs::is_regular_file(file) || fs::is_empty(file))
        replaced.insert(id);
    }
    read.merge(read_);
    if (!read_.empty())
      throw InputError("two of the folders hold {}. Refresh one with --prefix NAME.",
                       read_.begin()->first);
    for (const ReaderSettings& reader : readers_)
      runs.push_back({.goldsmith_version = std::string(version()),
                      .engine = "refresh",
                      .roots = {name_},
                      .reader = reader});
  }

 private:
  // The one stored folder that has documents in common with this one, by name or by text.
  std::string likely_root(ReaderSettings reader) const {
    if (reader.encoding.empty()) reader.encoding = ReaderSettings{}.encoding;
    Reporter silent;
    const std::vector<Document> read = read_documents({folder_}, reader, silent).documents;
    Names ids;
    std::vector<std::string_view> old_texts;
    std::vector<std::string_view> new_texts;
    for (const Document& document : read) {
      ids.insert(document.info.id);
      new_texts.push_back(document.text);
    }
    old_texts.reserve(stored_.size());
    for (const Document& document : stored_) old_texts.push_back(document.text);
    std::vector<bool> is_shared(stored_.size());
    for (const auto& [from, to] : find_renames(old_texts, new_texts)) {
      is_shared[from] = true;
      if (("/" + stored_[from].info.id).ends_with("/" + name_ + "/" + read[to].info.id))
        throw InputError("{} is a part of the folder '{}'. Refresh all of that, or say --root {}.",
                         folder_.string(), stored_[from].info.root, stored_[from].info.root);
    }
    std::map<std::string, int> balance;
    for (std::size_t i = 0; i < stored_.size(); ++i)
      balance[stored_[i].info.root] += is_shared[i] || ids.contains(stored_[i].info.id) ? 2 : -1;
    std::erase_if(balance, [](auto& entry) { return entry.second < 0; });
    if (balance.size() == 1) return balance.begin()->first;
    throw InputError(
        "which stored folder does {} replace? Name it with --root: {}. To add a folder, use "
        "'goldsmith generate'.",
        folder_.string(), listed(roots_));
  }

  // Each way in which the folder has been read, so that what was left out stays out.
  [[nodiscard]] std::vector<ReaderSettings> readers_for(const std::vector<Run>& runs,
                                                        const ReaderSettings& given) const {
    std::vector<ReaderSettings> readers;
    Names prefixes;
    const auto add = [&](ReaderSettings reader) {
      if (!given.include.empty()) reader.include = given.include;
      reader.exclude.insert(reader.exclude.end(), given.exclude.begin(), given.exclude.end());
      if (!given.encoding.empty()) reader.encoding = given.encoding;
      prefixes.insert("'" + std::string(trim_end(reader.prefix, "/")) + "'");
      if (std::ranges::count(readers, reader) == 0) readers.push_back(std::move(reader));
    };
    for (const Run& run : runs) {
      if (std::ranges::count(run.roots, root_) > 0 &&
          (given.prefix.empty() || trim(given.prefix, "/") == trim(run.reader.prefix, "/")))
        add(run.reader);
    }
    if (readers.empty()) add({.prefix = std::string(trim(given.prefix, "/"))});
    if (prefixes.size() > 1)
      throw InputError(
          "folders named '{}' were read with the prefixes {}. Say which with --prefix ('/' for "
          "none).",
          root_, listed(prefixes));
    return readers;
  }

  fs::path folder_;
  const std::vector<Document>& stored_;
  Origins origins_;
  std::string name_;
  Names roots_;
  std::string root_;
  std::vector<ReaderSettings> readers_;
  std::map<std::string, Document> read_;
};

}  // namespace

Refreshed refresh(const RefreshOptions& options, Reporter& reporter) {
  if (options.corpus.empty())
    throw InputError("name a folder of documents, as in: goldsmith refresh docs/");
  Dataset dataset = options.dry_run ? Dataset::open(options.dataset)
                                    : Dataset::open_to_write(options.dataset, reporter);
  std::vector<Document> stored = dataset.tip().documents();
  std::map<std::string, Document> by_id;
  Names replaced;
  std::vector<Run> runs;
  for (const fs::path& folder : options.corpus)
    Replacement(folder, options, dataset, stored, reporter).add_to(by_id, replaced, runs);
  std::vector<Document> read;
  read.reserve(by_id.size());
  for (auto& [id, document] : by_id) read.push_back(std::move(document));

  Shelf shelf(std::move(stored), std::move(read), replaced);
  Origins origins(dataset.repository().private_folder());
  for (const DocumentChange& change : shelf.changes()) {
    if (change.after != nullptr && !change.is_added() && !replaced.contains(change.before.info.id))
      origins.require_same(*change.after);
  }
  std::vector<RowFile> files = dataset.tip().row_files();
  Refreshed done{.documents = shelf.counts(), .rows = follow(dataset.tip(), files, shelf)};
  if (options.dry_run || (shelf.changes().empty() && done.rows.files.empty())) return done;

  shelf.record_topics(reporter);
  Names names;
  for (Run& run : runs) {
    run.corpus_version = corpus_version(shelf.documents());
    run.id = sha256(to_run_file(run)).substr(0, 8);
    done.rows.files[run_path(run.id)] = to_run_file(run);
    names.insert(run.roots[0]);
  }
  const DocumentCounts& counts = done.documents;
  done.commit =
      shelf.commit(dataset, std::move(done.rows.files),
                   fmt::format("Refresh from {}\n\nDocuments: {} added, {} updated, {} renamed, {} "
                               "removed.\nRows: {} stale, {} to check again.\n",
                               listed(names), counts.added, counts.updated, counts.renamed,
                               counts.removed, done.rows.stale.size(), done.rows.doubted.size()));
  origins.record(shelf.documents());
  return done;
}

}  // namespace goldsmith::dataset
