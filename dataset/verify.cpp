#include "dataset/verify.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/strings.h"
#include "schema/json.h"
#include "text/quotes.h"

namespace goldsmith::dataset {
namespace {

class Verifier {
 public:
  // The working copies of the `edited` paths stand in for the committed ones.
  Verifier(const Dataset& dataset, std::set<std::string> edited)
      : dataset_(dataset), edited_(std::move(edited)) {}

  Verdict run() && {
    read_rows();
    for (const auto& [id, entry] : rows_) check_row(entry);
    for (const auto& [doc, citations] : citations_) check_spans(doc, citations);
    verdict_.rows = rows_.size();
    return std::move(verdict_);
  }

 private:
  struct Entry {
    std::string path;
    Row row;
  };
  struct Citation {
    const Entry* entry;
    const Evidence* place;
  };

  [[nodiscard]] std::optional<std::string> read(const std::string& path) const {
    if (!edited_.contains(path)) return dataset_.snapshot().read(path);
    const fs::path file = dataset_.repository().folder() / path;
    return fs::is_regular_file(fs::symlink_status(file)) ? std::optional(read_file(file))
                                                         : std::nullopt;
  }

  void report(const Entry& entry, std::string_view problem) {
    verdict_.problems.push_back(fmt::format("{}: row {}: {}", entry.path, entry.row.id, problem));
  }

  void read_rows() {
    std::set<std::string> paths;
    for (const store::StoredFile& file : dataset_.snapshot().list("rows", ".json"))
      paths.insert(file.path);
    for (const std::string& path : edited_) {
      if (path.starts_with("rows/") && path.ends_with(".json")) paths.insert(path);
    }
    for (const std::string& path : paths) {
      try {
        for (Row& row : parse_rows_file(path, read(path).value_or("[]")))
          add({path, std::move(row)});
      } catch (const InputError& error) {
        verdict_.problems.emplace_back(error.what());
      }
    }
  }

  void add(const Entry& entry) {
    const auto [first, is_first] = rows_.emplace(entry.row.id, entry);
    if (is_first) return;
    // Two branches that make the same row do so in different runs, over different corpora.
    std::vector<std::string> fields = differing_fields(first->second.row, entry.row);
    std::erase_if(fields, [](auto& f) {
      return one_of(f, "holdout provenance topic search_rank also_answered_by");
    });
    if (fields.empty()) return;
    report(entry, fmt::format("differs from its copy in {} in: {}. Keep one.", first->second.path,
                              join(fields, ", ")));
  }

  void check_row(const Entry& entry) {
    const Row& row = entry.row;
    for (const std::string& problem : problems_of(row)) report(entry, problem);
    if (!row.parent.empty() && !rows_.contains(row.parent))
      report(entry, "its parent " + row.parent + " is missing");
    const std::string run = "runs/" + row.provenance.run + ".json";
    if (!row.provenance.run.empty() && runs_.insert(run).second && !read(run))
      report(entry, run + " is missing");
    for (const auto* places : {&row.evidence, &row.also_answered_by, &row.distractors}) {
      for (const Evidence& place : *places) {
        if (place.span && is_valid_doc_id(place.doc))
          citations_[place.doc].push_back({&entry, &place});
      }
    }
  }

  void check_spans(const std::string& doc, const std::vector<Citation>& citations) {
    const std::string path = corpus_path(doc);
    const std::optional<std::string> text = read(path);
    const text::SpanFinder finder(text ? std::string_view(*text) : "");
    for (const auto& [entry, place] : citations) {
      ++verdict_.spans;
      const Span span = place->span.value_or(Span{});
      if (!text) {
        report(*entry, path + " is missing. Restore it with git.");
      } else if (finder.at(span) != place->quote) {
        report(*entry,
               fmt::format("the quote is not the text at {}..{} of {}. Correct the span, or "
                           "restore the document.",
                           span.start, span.end, path));
      }
    }
  }

  const Dataset& dataset_;
  std::set<std::string> edited_;
  std::map<std::string, Entry> rows_;
  std::set<std::string> runs_;
  std::map<std::string, std::vector<Citation>> citations_;
  Verdict verdict_;
};

}  // namespace

Verdict verify(const Dataset& dataset) {
  Verdict verdict = Verifier(dataset, {}).run();
  const std::vector<std::string> edited = dataset.repository().uncommitted("");
  if (edited.empty()) return verdict;
  const std::set<std::string> committed(verdict.problems.begin(), verdict.problems.end());
  for (const std::string& problem :
       Verifier(dataset, {edited.begin(), edited.end()}).run().problems) {
    if (!committed.contains(problem)) verdict.problems.push_back(problem + " (uncommitted)");
  }
  return verdict;
}

}  // namespace goldsmith::dataset
