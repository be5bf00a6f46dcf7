#include "dataset/links.h"

#include <algorithm>

namespace goldsmith::dataset {
namespace {

constexpr std::size_t kStretch = 1024;
constexpr std::size_t kMostStretches = 4096;  // Bounds the work that one absurd span can cause.

void mark(Links::Sides& sides, bool holdout) { (holdout ? sides.holdout : sides.tuning) = true; }

template <typename Visit>
void for_each_stretch(const Span& span, Visit visit) {
  const std::size_t first = span.start / kStretch;
  for (std::size_t i = first; i <= std::min(span.end / kStretch, first + kMostStretches); ++i)
    visit(i);
}

}  // namespace

Links::Links(std::span<const Row> rows) {
  for (const Row& row : rows) {
    if (!row.parent.empty()) parents_.emplace(row.id, row.parent);
  }
}

std::vector<std::string> Links::ancestors_of(const Row& row) const {
  std::vector<std::string> line;
  // A hand edit can close the line into a circle.
  for (std::string id = row.parent; !id.empty() && std::ranges::count(line, id) == 0;) {
    line.push_back(id);
    const auto parent = parents_.find(id);
    id = parent == parents_.end() ? "" : parent->second;
  }
  return line;
}

void Links::add(const Row& row) {
  mark(by_id_[row.id], row.holdout);
  if (!row.parent.empty()) {
    parents_.emplace(row.id, row.parent);
    mark(children_[row.parent], row.holdout);
  }
  for (const std::string& ancestor : ancestors_of(row)) mark(descendants_[ancestor], row.holdout);
  for (const Evidence& place : row.evidence) {
    if (!place.span) continue;
    const Placed placed{*place.span, row.holdout};
    for_each_stretch(placed.span, [&](std::size_t i) { spans_[place.doc][i].push_back(placed); });
  }
  questions_.add(row.question, row.holdout ? 1 : 0);
}

Links::Sides Links::sides_linked_to(const Row& row) const {
  Sides sides;
  const auto gather = [&](const StringMap<Sides>& family, const std::string& id) {
    const auto found = family.find(id);
    if (found == family.end()) return;
    sides.tuning = sides.tuning || found->second.tuning;
    sides.holdout = sides.holdout || found->second.holdout;
  };
  gather(descendants_, row.id);
  gather(children_, row.parent);
  for (const std::string& ancestor : ancestors_of(row)) gather(by_id_, ancestor);

  for (const Evidence& place : row.evidence) {
    const auto document = spans_.find(place.doc);
    if (!place.span || document == spans_.end()) continue;
    const Span span = *place.span;
    for_each_stretch(span, [&](std::size_t i) {
      const auto stretch = document->second.find(i);
      if (stretch == document->second.end()) return;
      for (const Placed& other : stretch->second) {
        if (other.span.start < span.end && span.start < other.span.end) mark(sides, other.holdout);
      }
    });
  }
  for (const std::size_t side : questions_.find(row.question)) mark(sides, side == 1);
  return sides;
}

}  // namespace goldsmith::dataset
