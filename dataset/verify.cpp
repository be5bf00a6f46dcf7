#include "dataset/verify.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/parallel.h"
#include "base/strings.h"
#include "dataset/admission.h"
#include "dataset/holdout/escapes.h"
#include "dataset/releases/release.h"
#include "schema/json.h"
#include "text/quotes.h"

namespace goldsmith::dataset {
namespace {

class Verifier {
 public:
  explicit Verifier(const Edition& edition) : edition_(edition) {}

  Findings run() && {
    attempt([&] { parse_settings(edition_.read(std::string(kSettingsFile)).value_or("")); });
    attempt([&] { static_cast<void>(edition_.confirmed_links()); });
    attempt([&] {
      for (const DocumentInfo& info : edition_.catalogue()) citations_[info.id];
    });
    attempt([&] { absent_ = edition_.absent(); });
    for (const auto& [doc, citations] : citations_) absent_.erase(corpus_path(doc));
    read_rows();
    for (const auto& [id, entry] : rows_) check_row(entry);
    for (const auto& [doc, citations] : citations_) check_spans(doc, citations);
    findings_.rows = rows_.size();
    return std::move(findings_);
  }

 private:
  struct Entry {
    std::string_view path;
    const Row& row;
  };
  struct Citation {
    const Entry* entry;
    const Evidence* place;
  };

  template <typename Check>
  void attempt(Check check) {
    try {
      check();
    } catch (const InputError& error) {
      findings_.problems.emplace_back(error.what());
    }
  }

  void report(const Entry& entry, std::string_view problem) {
    findings_.problems.push_back(fmt::format("{}: row {}: {}", entry.path, entry.row.id, problem));
  }

  void read_rows() {
    const std::vector<std::string> paths = edition_.row_paths();
    std::vector<std::string> errors(paths.size());
    files_.resize(paths.size());
    parallel_for(paths.size(), [&](std::size_t i) {
      try {
        files_[i] = edition_.row_file(paths[i]);
      } catch (const InputError& error) {
        errors[i] = error.what();
      }
    });
    for (std::size_t i = 0; i < paths.size(); ++i) {
      if (!errors[i].empty()) findings_.problems.push_back(errors[i]);
      for (const Row& row : files_[i].rows) add({files_[i].path, row});
    }
  }

  void add(const Entry& entry) {
    const auto [first, is_first] = rows_.emplace(entry.row.id, entry);
    if (is_first) return;
    // Two branches that make the same row do so in different runs, over different corpora.
    std::vector<std::string> fields = differing_fields(first->second.row, entry.row);
    std::erase_if(fields, [](auto& f) {
      return one_of(f, "holdout seen_by_tuning provenance topic search_rank also_answered_by");
    });
    if (fields.empty()) return;
    report(entry, fmt::format("differs from its copy in {} in: {}. Keep one.", first->second.path,
                              join(fields, ", ")));
  }

  void check_row(const Entry& entry) {
    const Row& row = entry.row;
    for (const std::string& problem : faults_of(row)) report(entry, problem);
    if (!row.parent.empty() && !rows_.contains(row.parent) && !absent_.contains(row.parent))
      report(entry, "its parent " + row.parent + " is missing");
    const std::string run = run_path(row.provenance.run);
    if (!row.provenance.run.empty() && runs_.insert(run).second && !absent_.contains(run) &&
        !edition_.read(run))
      report(entry, run + " is missing");
    for (const auto* places : place_lists(row)) {
      for (const Evidence& place : *places) {
        if (place.span && is_valid_doc_id(place.doc))
          citations_[place.doc].push_back({&entry, &place});
      }
    }
  }

  void check_spans(const std::string& doc, const std::vector<Citation>& citations) {
    const std::string path = corpus_path(doc);
    const std::optional<std::string> text = edition_.read(path);
    if (!text && absent_.contains(path)) {
      findings_.unchecked_spans += citations.size();
      return;
    }
    if (!text && citations.empty())
      findings_.problems.push_back(path + " is missing. Restore it with git.");
    const text::SpanFinder finder(text ? std::string_view(*text) : "");
    for (const auto& [entry, place] : citations) {
      ++findings_.spans;
      const Span span = place->span.value_or(Span{});
      if (!text) {
        report(*entry, path + " is missing. Restore it with git.");
      } else if (finder.at(span) != place->quote) {
        report(*entry,
               fmt::format("the quote is not the text at {}..{} of {}. Correct the span, or "
                           "run 'goldsmith refresh'.",
                           span.start, span.end, path));
      }
    }
  }

  const Edition& edition_;
  std::vector<RowFile> files_;
  std::map<std::string_view, Entry> rows_;
  std::set<std::string> absent_;
  std::set<std::string> runs_;
  std::map<std::string, std::vector<Citation>> citations_;
  Findings findings_;
};

Findings verify_with_releases(const Edition& edition) {
  Findings findings = verify_rows(edition);
  for (const std::string& name : edition.release_names()) {
    ++findings.releases;
    std::ranges::move(damage_to(edition.release(name), name),
                      std::back_inserter(findings.problems));
  }
  return findings;
}

}  // namespace

Findings verify_rows(const Edition& edition) { return Verifier(edition).run(); }

Findings verify(const Dataset& dataset) {
  // From git's objects alone, so that damage to them shows.
  Findings findings =
      verify_with_releases(Edition(dataset.repository().at(dataset.tip().snapshot().commit())));
  // A manifest can be rewritten to match, or go with its release, so the history has its say too.
  for (const auto& [name, commit] : freezing_commits(dataset)) {
    const std::string folder = "releases/" + name;
    if (dataset.repository().at(commit).id_of(folder) == dataset.tip().id_of(folder)) continue;
    findings.problems.push_back(
        fmt::format("{0} is not as it was frozen. Run: git restore --source {1} {0}", folder,
                    commit.substr(0, 12)));
  }
  const std::set<std::string> escaped =
      findings.problems.empty() ? escaped_rows(dataset) : std::set<std::string>{};
  for (const Row& row : escaped.empty() ? std::vector<Row>{} : dataset.tip().rows()) {
    if (!row.holdout && escaped.contains(row.id))
      findings.problems.push_back(fmt::format(
          "row {0} was taken out of the holdout. Run: goldsmith edit '{0}' --set holdout=true",
          row.id));
  }
  const std::vector<std::string> edited = dataset.repository().uncommitted("");
  if (edited.empty()) return findings;
  const std::set<std::string> committed(findings.problems.begin(), findings.problems.end());
  const Edition working = dataset.tip().with_working_files(dataset.repository().folder(), edited);
  std::vector<std::string> problems = verify_with_releases(working).problems;
  for (const std::string& path : edited) {
    if (path.starts_with("releases/") && path.ends_with(kManifestFile))
      problems.push_back(path + " has changed. Restore it with git.");
  }
  for (const std::string& problem : problems) {
    if (!committed.contains(problem)) findings.problems.push_back(problem + " (uncommitted)");
  }
  return findings;
}

}  // namespace goldsmith::dataset
