#include "traces/span_tree.h"

#include <algorithm>
#include <ranges>
#include <span>

#include "base/strings.h"

namespace goldsmith::traces {
namespace {

constexpr int kDeepest = 200;  // It also ends a loop of parents.

// A span may be delivered twice, or in parts.
void merge(Span& span, Span copy) {
  const std::size_t known = span.facts.size();
  for (Fact& fact : copy.facts) {
    if (std::ranges::count(std::span(span.facts).first(known), fact) == 0)
      span.facts.push_back(std::move(fact));
  }
  if (span.role == Role::other) span.role = copy.role;
  if (span.parent.empty()) span.parent = copy.parent;
  if (!span.start) span.start = copy.start;
}

}  // namespace

SpanTree::SpanTree(std::vector<Span> spans) {
  StringMap<std::size_t> by_id;
  for (Span& span : spans) {
    if (const auto [known, is_new] = by_id.emplace(span.id, spans_.size());
        is_new || span.id.empty()) {
      spans_.push_back(std::move(span));
    } else {
      merge(spans_[known->second], std::move(span));
    }
  }
  std::ranges::stable_sort(spans_, {}, &Span::start);
  for (std::size_t i = 0; i < spans_.size(); ++i) by_id[spans_[i].id] = i;
  for (const Span& span : spans_) {
    const auto parent = by_id.find(span.parent);
    parents_.push_back(span.parent.empty() || parent == by_id.end() ? nullptr
                                                                    : &spans_[parent->second]);
  }
  for (const Span& span : spans_) {
    const Span* at = &span;
    for (int depth = 0; at != nullptr && at->role != Role::judge && depth < kDeepest; ++depth)
      at = parent_of(*at);
    if (at == nullptr || at->role != Role::judge) steps_.push_back(&span);
  }
}

const Span* SpanTree::parent_of(const Span& span) const {
  return parents_[static_cast<std::size_t>(&span - spans_.data())];
}

int SpanTree::depth_of(const Span& span) const {
  if (span.role == Role::whole) return -1;
  int depth = span.parent.empty() ? 0 : 1;
  for (const Span* at = parent_of(span); at != nullptr && !at->parent.empty() && depth < kDeepest;
       at = parent_of(*at))
    ++depth;
  return depth;
}

bool SpanTree::encloses(const Span& above, const Span& span) const {
  const Span* at = parent_of(span);
  for (int depth = 0; at != nullptr && at != &above && depth < kDeepest; ++depth)
    at = parent_of(*at);
  return at == &above || (above.role == Role::whole && &above != &span);
}

const Span* SpanTree::first(const Test& test) const {
  const auto found = std::ranges::find_if(steps_, [&](const Span* span) { return test(*span); });
  return found == steps_.end() ? nullptr : *found;
}

const Span* SpanTree::last(const Test& test) const {
  const auto found =
      std::find_if(steps_.rbegin(), steps_.rend(), [&](const Span* span) { return test(*span); });
  return found == steps_.rend() ? nullptr : *found;
}

const Span* SpanTree::highest(const Test& test) const {
  const Span* best = nullptr;
  for (const Span* span : steps_) {
    if ((best == nullptr || depth_of(*span) < depth_of(*best)) && test(*span)) best = span;
  }
  return best;
}

}  // namespace goldsmith::traces
