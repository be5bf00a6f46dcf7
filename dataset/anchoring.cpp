#include "dataset/anchoring.h"

#include "base/strings.h"
#include "schema/json.h"
#include "text/quotes.h"

namespace goldsmith::dataset {

Reanchored reanchor(std::vector<store::RowFile>& files, std::span<const Document* const> changed) {
  StringMap<text::SpanFinder> finders;
  for (const Document* document : changed) finders.emplace(document->info.id, document->text);
  const auto is_lost = [&](Evidence& place) {
    const auto finder = finders.find(place.doc);
    if (finder == finders.end() || !place.span) return false;
    place.span = finder->second.find(place.quote, place.span->start);
    return !place.span;
  };
  const auto drop_lost = [&](std::vector<Evidence>& places) {
    std::vector<Evidence> kept;
    for (Evidence& place : places) {
      if (!is_lost(place)) kept.push_back(std::move(place));
    }
    places = std::move(kept);
  };

  Reanchored result;
  if (finders.empty()) return result;
  for (store::RowFile& file : files) {
    const std::vector<Row> before = file.rows;
    for (Row& row : file.rows) {
      drop_lost(row.also_answered_by);
      drop_lost(row.distractors);
      for (Evidence& place : row.evidence) {
        if (!is_lost(place) || !is_live(row)) continue;
        row.status = Status::stale;
        ++result.stale;
      }
    }
    if (file.rows != before) result.files[file.path] = to_rows_file(file.rows);
  }
  return result;
}

}  // namespace goldsmith::dataset
