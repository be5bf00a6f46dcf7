#include "dataset/holdout/links.h"

#include <algorithm>
#include <set>

#include "base/hash.h"

namespace goldsmith::dataset {
namespace {

constexpr std::size_t kStretch = 512;
constexpr std::size_t kMostStretches = 8192;  // Bounds the work that one absurd span can cause.

// Calls `test(bucket, span)` for each stretch of text that the row's evidence touches, until it is
// true. A quote without a span has a bucket to itself, and a stale row also stands where its
// document has new text for it.
template <typename Test>
bool any_stretch(const Row& row, Test test) {
  const auto in_place = [&](const Evidence& place) {
    if (place.is_context || place.doc.empty()) return false;
    const std::uint64_t doc = stable_hash(place.doc);
    if (!place.span) return !place.quote.empty() && test(stable_hash(place.quote, doc), Span{0, 1});
    const std::size_t first = place.span->start / kStretch;
    for (std::size_t i = first; i <= std::min(place.span->end / kStretch, first + kMostStretches);
         ++i) {
      if (test(doc + i, *place.span)) return true;
    }
    return false;
  };
  const bool has_exact_evidence =
      std::ranges::count(row.evidence, false, &Evidence::is_context) > 0;
  return std::ranges::any_of(row.evidence, in_place) ||
         (row.status == Status::stale && has_exact_evidence &&
          std::ranges::any_of(row.suggestions, in_place));
}

}  // namespace

void Ties::add(const Row& row) {
  if (!row.parent.empty() && parents_.emplace(row.id, row.parent).second)
    children_[row.parent].push_back(row.id);
}

void Ties::add(const std::vector<ConfirmedLink>& links) {
  for (const ConfirmedLink& link : links) {
    confirmed_[link.a].push_back(link.b);
    confirmed_[link.b].push_back(link.a);
  }
}

std::vector<std::string_view> Ties::line_of(const Row& row) const {
  std::vector<std::string_view> line;
  if (row.parent.empty() && !children_.contains(row.id)) return line;
  std::set<std::string_view> seen{row.id};  // A hand edit can close the line into a circle.
  for (std::string_view id = row.parent; !id.empty() && seen.insert(id).second;) {
    line.push_back(id);
    const auto parent = parents_.find(id);
    id = parent == parents_.end() ? std::string_view() : parent->second;
  }
  const auto add_children_of = [&](std::string_view id) {
    const auto children = children_.find(id);
    if (children == children_.end()) return;
    for (const std::string& child : children->second) {
      if (seen.insert(child).second) line.push_back(child);
    }
  };
  std::size_t next = line.size();
  for (add_children_of(row.id); next < line.size(); ++next) add_children_of(line[next]);
  return line;
}

std::span<const std::string> Ties::confirmed_for(const std::string& id) const {
  const auto found = confirmed_.find(id);
  return found == confirmed_.end() ? std::span<const std::string>() : found->second;
}

void Links::add(const Row& row, const text::Wording& wording, std::size_t key) {
  by_id_.add(stable_hash(row.id), static_cast<std::uint32_t>(key));
  if (!row.parent.empty()) by_parent_.add(stable_hash(row.parent), static_cast<std::uint32_t>(key));
  any_stretch(row, [&](std::uint64_t bucket, Span span) {
    by_stretch_.add(bucket, {span, key});
    return false;
  });
  questions_.add(wording, key);
}

bool Links::any_of(const Row& row, const text::Wording& wording, const Accept& accept) const {
  const auto any_under = [&](const Keys& keys, std::string_view id, Reason reason) {
    return keys.find(stable_hash(id), [&](std::size_t key) { return accept(key, reason); }) !=
           nullptr;
  };
  const auto any_overlap = [&](std::uint64_t bucket, Span span) {
    return by_stretch_.find(bucket, [&](const Placed& other) {
      return other.span.overlaps(span) && accept(other.key, Reason::evidence);
    }) != nullptr;
  };
  const auto any_asking = [&](const text::Wording& asked) {
    return questions_.any_of(asked, [&](std::size_t key) { return accept(key, Reason::question); });
  };
  return any_under(by_id_, row.id, Reason::same_row) ||
         (!row.parent.empty() && any_under(by_parent_, row.parent, Reason::family)) ||
         std::ranges::any_of(ties_.line_of(row),
                             [&](auto id) { return any_under(by_id_, id, Reason::family); }) ||
         std::ranges::any_of(ties_.confirmed_for(row.id),
                             [&](auto& id) { return any_under(by_id_, id, Reason::confirmed); }) ||
         any_stretch(row, any_overlap) || any_asking(wording) ||
         // A follow-up shows the questions before it.
         std::ranges::any_of(row.history, [&](const Turn& turn) {
           return turn.role == "user" && any_asking(text::Wording(turn.content));
         });
}

}  // namespace goldsmith::dataset
