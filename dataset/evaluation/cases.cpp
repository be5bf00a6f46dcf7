#include "dataset/evaluation/cases.h"

#include <algorithm>
#include <unordered_set>

#include "base/error.h"
#include "base/parallel.h"
#include "dataset/export/fixtures.h"
#include "dataset/releases/release.h"

namespace goldsmith::dataset {
namespace {

// `now` is the row of the same id at the tip, or null.
bool is_outdated(const Row& released, const Row* now, const Edition& then, const Locator& corpus) {
  if (released.expect == Expect::refuse)
    return now != nullptr &&
           (now->expect != Expect::refuse ||
            (!now->suggestions.empty() && now->suggestions != released.suggestions));
  if (now != nullptr && now->status == Status::stale) return true;
  return std::ranges::any_of(released.evidence, [&](const Evidence& place) {
    if (!is_valid_doc_id(place.doc) || then.id_of(corpus_path(place.doc)).empty()) return false;
    const Document* document = corpus.document(corpus.names().resolve(place.doc));
    return document == nullptr || (place.span && corpus.text_at(place) != place.quote &&
                                   !contains(document->text, place.quote) &&
                                   corpus.find(place.quote, document, 1).empty());
  });
}

bool is_always_asked(const Row& row) {
  return is_live(row) && (row.must_pass || std::ranges::count(row.tags, "regression") > 0);
}

// Returns the live rows to add.
std::vector<Row> bring_up_to_date(const Dataset& dataset, std::vector<Row>& released,
                                  bool with_fixtures, Cases& cases) {
  std::unordered_set<std::string_view> ids;
  for (const Row& row : released) ids.insert(row.id);
  std::vector<Row> rows = dataset.tip().rows_that(
      [&](const Row& row) { return ids.contains(row.id) || is_always_asked(row); });
  StringMap<const Row*> by_id;
  for (const Row& row : rows) by_id.emplace(row.id, &row);
  const std::vector<Document> documents = dataset.tip().documents();
  const Edition& then = cases.slice.edition;
  const Locator corpus(documents);
  std::vector<Row> kept;
  std::set<std::string> taken;
  for (Row& row : released) {
    const Row* now = by_id.contains(row.id) ? by_id[row.id] : nullptr;
    // Fixed contexts come from the release's own corpus, so they never go out of date.
    if (!with_fixtures && is_outdated(row, now, then, corpus)) {
      ++cases.outdated;
      continue;
    }
    row.must_pass = row.must_pass || (now != nullptr && now->must_pass);
    for (Evidence& place : row.evidence) {
      if (const std::string_view id = corpus.names().resolve(place.doc);
          !with_fixtures && !id.empty())
        place.doc = id;
    }
    taken.insert(row.id);
    kept.push_back(std::move(row));
  }
  released = std::move(kept);
  std::erase_if(rows,
                [&](const Row& row) { return taken.contains(row.id) || !is_always_asked(row); });
  return rows;
}

void add_cases(std::vector<Row> rows, const Slice& source, bool is_live_extra, bool with_fixtures,
               std::uint64_t seed, Cases& cases) {
  if (!with_fixtures) {
    for (Row& row : rows) {
      cases.not_applicable += row.planted ? 1 : 0;
      if (!row.planted)
        cases.all.push_back({.row = std::move(row), .is_live_extra = is_live_extra});
    }
    return;
  }
  if (rows.empty()) return;
  const Passages passages(source);
  std::vector<std::vector<Fixture>> fixtures(rows.size());
  parallel_for(rows.size(),
               [&](std::size_t i) { fixtures[i] = fixtures_of(rows[i], passages, seed); });
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (Fixture& fixture : fixtures[i]) {
      Row& row = cases.all
                     .emplace_back(scoring::Case{rows[i], fixture.name, std::move(fixture.contexts),
                                                 is_live_extra})
                     .row;
      if (fixture.expect != row.expect) row.assertions.clear();
      if (fixture.expect == Expect::refuse) row.evidence.clear();
      row.expect = fixture.expect;
      row.answer = fixture.answer;
    }
  }
}

}  // namespace

Cases cases_of(const Dataset& dataset, const Selection& selection, bool with_fixtures) {
  Cases cases{.slice = select(dataset, selection)};
  std::vector<Row> rows = std::exchange(cases.slice.rows, {});
  std::vector<Row> live;
  if (!selection.release.empty()) {
    const std::string name = selection.release.substr(0, selection.release.find('@'));
    cases.release = name + "@" + manifest_of(cases.slice.edition, name).hash;
    live = bring_up_to_date(dataset, rows, with_fixtures, cases);
  }
  add_cases(std::move(rows), cases.slice, false, with_fixtures, selection.seed, cases);
  add_cases(std::move(live), {.edition = dataset.tip()}, true, with_fixtures, selection.seed,
            cases);

  for (const DocumentInfo& info :
       (selection.release.empty() ? cases.slice.edition : dataset.tip()).catalogue())
    cases.documents.add(info);
  // Imported judgements name documents that are not stored.
  for (const scoring::Case& tested : cases.all) {
    for (const auto* places : place_lists(tested.row)) {
      for (const Evidence& place : *places) {
        if (!place.doc.empty()) cases.documents.add_unstored(place.doc);
      }
    }
  }
  return cases;
}

}  // namespace goldsmith::dataset
