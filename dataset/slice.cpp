#include "dataset/slice.h"

#include <algorithm>

#include "base/error.h"
#include "dataset/links.h"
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
  const text::Terms wanted = text::term_set(search, row.language);
  return !wanted.empty() && text::without(wanted, text::term_set(text, row.language)).empty();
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

}  // namespace

std::string describe(const Selection& selection) {
  std::string text =
      fmt::format("{}\n{}\n{}\n{}\n{}\n", selection.holdout, join(selection.topics, ","),
                  join(selection.tags, ","), selection.search, selection.where);
  for (const Kind kind : selection.kinds) text += name_of(kind);
  for (const Status status : selection.statuses) text += name_of(status);
  return text;
}

Slice select(const Dataset& dataset, const Selection& selection) {
  store::IndexedRows indexed = dataset.row_files(selection.where);
  std::vector<Row> rows = distinct_rows(std::move(indexed.files));
  Links holdout(rows);
  for (const Row& row : rows) {
    if (row.holdout && !selection.holdout) holdout.add(row);
  }
  Slice slice;
  for (Row& row : rows) {
    if (!is_selected(row, selection) ||
        (!selection.where.empty() && !indexed.matching.contains(row.id)))
      continue;
    if (row.holdout != selection.holdout) {
      slice.in_holdout += row.holdout ? 1 : 0;
    } else if (!row.holdout && holdout.sides_linked_to(row).holdout) {
      ++slice.withheld;
    } else {
      slice.rows.push_back(std::move(row));
    }
  }
  return slice;
}

Row find_row(const Dataset& dataset, const std::string& id) {
  std::vector<Row> rows = dataset.rows();
  if (const auto exact = std::ranges::find(rows, id, &Row::id); exact != rows.end()) return *exact;
  std::erase_if(rows, [&](const Row& row) { return !row.id.starts_with(id); });
  if (rows.empty()) throw InputError("no row has the id {}. 'goldsmith list' shows ids.", id);
  if (rows.size() > 1)
    throw InputError("{} rows have ids that start with '{}'. Give more of it.", rows.size(), id);
  return rows[0];
}

}  // namespace goldsmith::dataset
