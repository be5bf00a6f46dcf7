#include "dataset/anchoring.h"

#include <algorithm>

#include "base/strings.h"
#include "schema/json.h"
#include "text/quotes.h"

namespace goldsmith::dataset {

namespace {

template <typename Revise>
void revise_each(std::vector<store::RowFile>& files, Revisions& revisions, Revise revise) {
  for (store::RowFile& file : files) {
    const std::vector<Row> before = file.rows;
    for (Row& row : file.rows) {
      const bool was_live = is_live(row);
      revise(row);
      revisions.stale += was_live && !is_live(row) ? 1 : 0;
    }
    if (file.rows != before) revisions.files[file.path] = to_rows_file(file.rows);
  }
}

}  // namespace

void reanchor(std::vector<store::RowFile>& files, std::span<const Document* const> changed,
              Revisions& revisions) {
  if (changed.empty()) return;
  StringMap<text::SpanFinder> finders;
  for (const Document* document : changed) finders.emplace(document->info.id, document->text);
  // Whether a place that had a span has lost it.
  const auto move = [&](Evidence& place) {
    const auto finder = finders.find(place.doc);
    if (finder == finders.end()) return false;
    const std::optional<Span> old = std::exchange(
        place.span, finder->second.find(place.quote, place.span.value_or(Span{}).start));
    return old && !place.span;
  };
  const auto is_anchored = [](const Evidence& place) { return place.span.has_value(); };
  revise_each(files, revisions, [&](Row& row) {
    for (std::vector<Evidence>* places : {&row.also_answered_by, &row.distractors}) {
      for (auto place = places->begin(); place != places->end();)
        place = move(*place) ? places->erase(place) : place + 1;
    }
    const bool was_adrift = !std::ranges::all_of(row.evidence, is_anchored);
    for (Evidence& place : row.evidence) {
      if (move(place) && is_live(row)) row.status = Status::stale;
    }
    if (row.status == Status::stale && was_adrift && std::ranges::all_of(row.evidence, is_anchored))
      row.status = Status::draft;
  });
}

void outdate_disputed(std::vector<store::RowFile>& files, std::span<const Row> added,
                      Revisions& revisions) {
  StringMap<bool> disputed;
  for (const Row& row : added) {
    if (is_real_conflict(row)) disputed.emplace(row.question, true);
  }
  if (disputed.empty()) return;
  StringMap<bool> outdated;
  revise_each(files, revisions, [&](Row& row) {
    if (!is_live(row) || row.expect != Expect::answer ||
        !(disputed.contains(row.question) || outdated.contains(row.parent)))
      return;
    row.status = Status::stale;
    outdated.emplace(row.id, true);
  });
}

}  // namespace goldsmith::dataset
