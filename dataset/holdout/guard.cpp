#include "dataset/holdout/guard.h"

#include <algorithm>

#include "base/parallel.h"
#include "dataset/holdout/escapes.h"

namespace goldsmith::dataset {

bool Guard::is_in_place(const Row& row) const {
  return documents_.empty() || std::ranges::all_of(row.evidence, [&](const Evidence& place) {
           return place.quote.empty() || place.doc.empty() ||
                  locator_.text_at(place) == place.quote;
         });
}

Row Guard::placed(Row row) const {
  constexpr std::size_t kMostPlaces = 20;
  constexpr std::size_t kShortestAnywhere = 30;
  for (Evidence& old : std::exchange(row.evidence, {})) {
    const Document* document = locator_.document(locator_.names().resolve(old.doc));
    std::vector<Evidence> found;
    if (locator_.text_at(old) != old.quote) {
      if (document != nullptr) found = locator_.find(old.quote, document, kMostPlaces);
      // A short quote turns up by chance, so it is looked for elsewhere only if its document has
      // gone.
      const bool is_homeless = document == nullptr && (old.span || row.status == Status::stale) &&
                               !absent_.contains(corpus_path(old.doc));
      if (found.empty() && (is_homeless || old.quote.size() >= kShortestAnywhere))
        found = locator_.find(old.quote, nullptr, kMostPlaces);
      if (document != nullptr) old.span.reset();
    }
    found.push_back(old);
    for (Evidence& place : found)
      row.evidence.emplace_back(std::move(place)).is_context = old.is_context;
  }
  return row;
}

Guard::Guard(const Dataset& dataset, const Edition& edition,
             const std::function<bool(const Row&)>& is_wanted)
    : documents_(edition.documents()), locator_(documents_), absent_(dataset.tip().absent()) {
  const std::set<std::string> escaped = escaped_rows(dataset);
  const auto matters = [&](const Row& row) {
    return row.holdout || !row.parent.empty() || escaped.contains(row.id);
  };
  rows_ = edition.rows_that([&](const Row& row) { return matters(row) || is_wanted(row); });
  std::unordered_map<std::string_view, const Row*> own;
  ties_.add(edition.confirmed_links());
  for (const Row& row : rows_) {
    ties_.add(row);
    if (!row.holdout && !escaped.contains(row.id)) continue;
    own.emplace(row.id, &row);
    held_.push_back({is_in_place(row) ? &row : &others_.emplace_back(placed(row))});
  }
  const auto hold = [&](const Edition& other, const std::string& release) {
    // A file that the edition has too holds nothing new.
    for (Row& row : release.empty()
                        ? other.rows_that(matters, differing_paths(edition, other, "rows", ".json"))
                        : other.rows()) {
      ties_.add(row);
      if (!row.holdout && release.empty() && !escaped.contains(row.id)) continue;
      const auto same = own.find(row.id);
      if (same != own.end() && same->second->question == row.question &&
          same->second->evidence == row.evidence && same->second->parent == row.parent)
        continue;
      row.suggestions.clear();  // Their spans are the other edition's.
      held_.push_back({&others_.emplace_back(placed(std::move(row))), release});
    }
  };
  const Edition& tip = dataset.tip();
  for (const std::string& name : tip.release_names()) hold(tip.release(name), name);
  if (edition.snapshot().commit() != tip.snapshot().commit()) {
    ties_.add(tip.confirmed_links());
    hold(tip, "");
    for (const std::string& name : edition.release_names()) {
      if (edition.id_of("releases/" + name) != tip.id_of("releases/" + name))
        hold(edition.release(name), name);
    }
  }
  each_in_order(
      held_.size(), [&](std::size_t i) { return text::Wording(held_[i].row->question); },
      [&](std::size_t i, const text::Wording& wording) { links_.add(*held_[i].row, wording, i); });
}

std::optional<Guard::Link> Guard::link_of(const Row& tuning_row) const {
  std::optional<Link> link;
  if (held_.empty()) return link;
  const std::optional<Row> moved =
      is_in_place(tuning_row) ? std::nullopt : std::optional(placed(tuning_row));
  links_.any_of(moved ? *moved : tuning_row, text::Wording(tuning_row.question),
                [&](std::size_t key, Reason reason) {
                  link = {&held_[key], reason};
                  return true;
                });
  return link;
}

}  // namespace goldsmith::dataset
