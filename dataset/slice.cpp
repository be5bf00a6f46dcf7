#include "dataset/slice.h"

#include <algorithm>
#include <unordered_set>

#include "base/error.h"
#include "base/parallel.h"
#include "dataset/holdout/guard.h"
#include "dataset/releases/release.h"
#include "dataset/sample.h"
#include "store/row_index.h"
#include "text/terms.h"
#include "text/unicode.h"

namespace goldsmith::dataset {
namespace {

template <typename Values, typename Test>
bool any_if_given(const Values& values, Test test) {
  return values.empty() || std::ranges::any_of(values, test);
}

bool has_words(const Row& row, const std::string& search) {
  const std::string text = row.question + " " + row.answer;
  if (contains(text::fold(text), text::fold(search))) return true;
  const std::string language = row.language.empty() ? "en" : row.language;
  const text::Terms wanted = text::term_set(search, language);
  return !wanted.empty() && text::without(wanted, text::term_set(text, language)).empty();
}

bool is_selected(const Row& row, const Selection& selection) {
  return (selection.statuses.empty() ? is_live(row)
                                     : std::ranges::count(selection.statuses, row.status) > 0) &&
         any_if_given(selection.kinds, [&](Kind kind) { return kind == row.kind; }) &&
         any_if_given(selection.topics,
                      [&](auto& topic) { return text::fold(topic) == text::fold(row.topic); }) &&
         any_if_given(selection.tags,
                      [&](auto& tag) { return std::ranges::count(row.tags, tag) > 0; }) &&
         (selection.search.empty() || has_words(row, selection.search));
}

class Filter {
 public:
  Filter(const Dataset& dataset, const Edition& edition, const Selection& selection)
      : selection_(selection) {
    if (selection.where.empty()) return;
    for (store::IndexedRow& row : store::rows_where(dataset.repository(), edition.snapshot(),
                                                    store::Depth::rows, selection.where))
      matching_.insert(std::move(row.id));
  }

  [[nodiscard]] bool passes(const Row& row) const {
    return (selection_.where.empty() || matching_.contains(row.id)) && is_selected(row, selection_);
  }

 private:
  const Selection& selection_;
  std::unordered_set<std::string> matching_;
};

}  // namespace

std::string describe(const Selection& selection) {
  std::string text =
      fmt::format("{}\n{}\n{}\n{}\n{}\n", selection.holdout, join(selection.topics, ","),
                  join(selection.tags, ","), selection.search, selection.where);
  for (const Kind kind : selection.kinds) text += name_of(kind);
  for (const Status status : selection.statuses) text += name_of(status);
  return text;
}

Edition edition_of(const Dataset& dataset, const Selection& selection) {
  const Edition edition = dataset.at(selection.at);
  return selection.release.empty() ? edition : open_release(dataset, edition, selection.release);
}

Slice select(const Dataset& dataset, const Selection& selection) {
  enum class Lot : std::uint8_t { unselected, in_holdout, withheld, taken };
  Slice slice{.edition = edition_of(dataset, selection)};
  const Filter filter(dataset, slice.edition, selection);
  const auto passes = [&](const Row& row) { return filter.passes(row); };
  std::optional<Guard> guard;
  std::vector<Row> unguarded =
      selection.is_tuning()
          ? std::vector<Row>{}
          : slice.edition.rows_that([&](const Row& row) { return row.holdout && passes(row); });
  std::vector<Row>& rows =
      selection.is_tuning() ? guard.emplace(dataset, slice.edition, passes).rows() : unguarded;
  if (guard) {
    for (const Guard::Held& held : guard->held()) {
      for (const auto* places : {&held.row->evidence, &held.row->also_answered_by})
        std::ranges::copy_if(*places, std::back_inserter(slice.held_evidence),
                             [](auto& place) { return !place.quote.empty(); });
    }
  }
  std::vector<Lot> lots(rows.size(), Lot::unselected);
  parallel_for(rows.size(), [&](std::size_t i) {
    if (!filter.passes(rows[i]) || (!guard && !rows[i].holdout)) return;
    lots[i] = !guard                    ? Lot::taken
              : rows[i].holdout         ? Lot::in_holdout
              : guard->link_of(rows[i]) ? Lot::withheld
                                        : Lot::taken;
  });
  slice.in_holdout = static_cast<std::size_t>(std::ranges::count(lots, Lot::in_holdout));
  slice.withheld = static_cast<std::size_t>(std::ranges::count(lots, Lot::withheld));
  std::erase_if(rows, [&](const Row& row) {
    return lots[static_cast<std::size_t>(&row - rows.data())] != Lot::taken;
  });
  if (selection.sample > 0) keep_sample(rows, selection.sample, selection.seed);
  slice.rows = std::move(rows);
  return slice;
}

std::vector<std::string> select_ids(const Dataset& dataset, const Selection& selection) {
  const Filter filter(dataset, dataset.tip(), selection);
  std::vector<std::string> ids;
  for (Row& row : dataset.tip().rows_that(
           [&](const Row& each) { return each.holdout || filter.passes(each); })) {
    if (row.holdout == selection.holdout && filter.passes(row)) ids.push_back(std::move(row.id));
  }
  return ids;
}

}  // namespace goldsmith::dataset
