#include "dataset/edit/editor.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "dataset/admission.h"
#include "dataset/lookup.h"

namespace goldsmith::dataset {
namespace {

void settle_status(const Row& before, Row& row, bool was_set) {
  const bool is_labelled =
      has_label(row) &&
      std::tie(row.answer, row.evidence, row.assertions, row.expect) !=
          std::tie(before.answer, before.evidence, before.assertions, before.expect);
  if (is_labelled && row.status == Status::needs_label && !was_set) row.status = Status::draft;
  if (before.status == Status::stale && is_live(row) &&
      std::ranges::any_of(row.evidence, [&](const Evidence& place) {
        return !place.span && !place.doc.empty() && std::ranges::count(before.evidence, place) > 0;
      }))
    throw InputError(
        "its evidence is gone from the document. Give the new one with --set evidence=QUOTE.");
  if (is_live(row) && row.evidence != before.evidence && row.planted &&
      std::ranges::count(row.evidence, row.planted->quote, &Evidence::quote) > 0)
    throw InputError("its planted passage now agrees with the document. Reject the row.");
  if (is_live(row) && (row.status != before.status || row.evidence != before.evidence)) {
    if (row.note == before.note) row.note.clear();
    if (row.suggestions == before.suggestions) row.suggestions.clear();
  }
}

}  // namespace

const Locator& Editor::corpus() {
  return locator_ ? *locator_ : locator_.emplace(documents_ = dataset_.tip().documents());
}

// A quote that the corpus lacks is a slip, unless it is meant for a document that is not stored.
void Editor::anchor(Evidence& place) {
  constexpr std::size_t kMostNamed = 20;
  if (place.doc.empty() && !place.quote.empty()) {
    std::set<std::string> docs;
    for (const Evidence& found : corpus().find(place.quote, nullptr, kMostNamed))
      docs.insert(found.doc);
    if (docs.size() > 1)
      throw InputError("its quote is in several documents ({}). Say which.",
                       join({docs.begin(), docs.end()}, ", "));
  }
  if (corpus().anchor(place)) return;
  if (corpus().document(place.doc) != nullptr || place.span ||
      (place.doc.empty() && !documents_.empty()))
    throw InputError("its quote is not in {}. Copy it from the file in corpus/.",
                     place.doc.empty() ? "any document" : place.doc);
}

void Editor::anchor_new_places(const Row& before, Row& row) {
  const auto old_lists = place_lists(before);
  const auto lists = place_lists(row);
  for (std::size_t i = 0; i < lists.size(); ++i) {
    for (Evidence& place : *lists[i]) {
      if (std::ranges::count(*old_lists[i], place) == 0) anchor(place);
    }
  }
}

Row Editor::edited(const Row& before, const std::vector<Assignment>& assignments) {
  Row row = assigned(before, assignments);
  if (row.id != before.id) throw InputError("an id never changes");
  if (before.holdout && !row.holdout) throw InputError("a row cannot leave the holdout");
  row.seen_by_tuning = row.seen_by_tuning || row.holdout != before.holdout;
  anchor_new_places(before, row);
  settle_status(before, row, std::ranges::count(assignments, "status", &Assignment::field) > 0);
  // A review vouches only for the text that it saw.
  if (std::tie(row.question, row.answer, row.evidence) !=
          std::tie(before.question, before.answer, before.evidence) &&
      std::ranges::count(assignments, "reviewer", &Assignment::field) == 0)
    row.reviewer.clear();
  if (const auto faults = faults_of(row); !faults.empty())
    throw InputError("{}", join(faults, "; "));
  if (fingerprint_of(row) != fingerprint_of(before)) {
    if (const std::string twin = twin_of(dataset_, row); !twin.empty())
      throw InputError("row {} has that question already", twin);
  }
  if (row.parent != before.parent && !row.parent.empty()) {
    row.parent = full_id(dataset_, dataset_.tip(), row.parent);
    if (row.parent == row.id) throw InputError("a row cannot be its own parent");
  }
  return row;
}

}  // namespace goldsmith::dataset
