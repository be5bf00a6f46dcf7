#include "dataset/promote/cover.h"

#include <algorithm>

#include "base/parallel.h"
#include "dataset/promote/repeats.h"

namespace goldsmith::dataset {
namespace {

// Empty if it may be another day's trace of the same number.
std::string key_of(const TraceNote& trace) {
  constexpr std::size_t kUnique = 16;
  const bool is_own = !trace.id.starts_with("line ") && !contains(trace.id, "[") &&
                      (trace.id.size() >= kUnique || !trace.time.empty());
  return is_own ? trace.id + trace.time : "";
}

}  // namespace

Cover::Cover(const std::vector<Row>& rows) : rows_(rows) {
  each_in_order(
      rows.size(),
      [&](std::size_t i) {
        return std::pair(gist_of(rows[i].question, rows[i].history),
                         text::Wording(rows[i].question));
      },
      [&](std::size_t i, const auto& keys) { add(i, keys.first, keys.second); });
}

const Row* Cover::from_same_trace(const Row& row) const {
  for (const TraceNote& trace : row.provenance.traces) {
    if (const auto found = by_trace_.find(key_of(trace)); found != by_trace_.end())
      return found->second;
  }
  return nullptr;
}

const Row* Cover::of(const Row& row, std::uint64_t gist) const {
  if (const auto found = by_gist_.find(gist); found != by_gist_.end()) return found->second;
  const Row* cover = nullptr;
  if (row.suggestions.empty()) return from_same_trace(row);
  alike_.any_of(text::Wording(query_of(row.question, row.history)), [&](std::size_t i) {
    const Evidence& line = row.suggestions[0];
    if (std::ranges::any_of(rows_[i].evidence, [&](const Evidence& place) {
          return place.doc == line.doc && place.span && place.span->overlaps(*line.span);
        }))
      cover = &rows_[i];
    return cover != nullptr;
  });
  return cover != nullptr ? cover : from_same_trace(row);
}

void Cover::add(std::size_t number, std::uint64_t gist, const text::Wording& wording) {
  const Row& row = rows_[number];
  if (const Row*& known = by_gist_[gist]; known == nullptr || (is_live(row) && !is_live(*known)))
    known = &row;
  if (is_live(row) && row.history.empty()) alike_.add(wording, number);
  for (const TraceNote& trace : row.provenance.traces) {
    if (!key_of(trace).empty()) by_trace_[key_of(trace)] = &row;
  }
}

}  // namespace goldsmith::dataset
