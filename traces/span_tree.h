#pragma once

#include <functional>
#include <vector>

#include "traces/span.h"

namespace goldsmith::traces {

// The spans of one trace, each once, in the order in which they started.
class SpanTree {
 public:
  explicit SpanTree(std::vector<Span> spans);

  [[nodiscard]] const std::vector<Span>& all() const { return spans_; }
  // Without evaluators and what they call.
  [[nodiscard]] const std::vector<const Span*>& steps() const { return steps_; }

  // Null for a root, and where the parent was not recorded.
  [[nodiscard]] const Span* parent_of(const Span& span) const;
  // Whether `above` is an ancestor of `span`, or stands for the whole trace.
  [[nodiscard]] bool encloses(const Span& above, const Span& span) const;

  // Of the steps that pass the test. Null if none does.
  using Test = std::function<bool(const Span&)>;
  [[nodiscard]] const Span* first(const Test& test) const;
  [[nodiscard]] const Span* last(const Test& test) const;
  [[nodiscard]] const Span* highest(const Test& test) const;

 private:
  [[nodiscard]] int depth_of(const Span& span) const;

  std::vector<Span> spans_;
  std::vector<const Span*> parents_;
  std::vector<const Span*> steps_;
};

}  // namespace goldsmith::traces
