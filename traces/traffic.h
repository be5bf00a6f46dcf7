#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "traces/feedback.h"
#include "traces/span.h"
#include "traces/text_pool.h"
#include "traces/trace.h"

namespace goldsmith::traces {

// Spans in any order and from any number of files, gathered into traces.
class Traffic {
 public:
  // Other metadata than the `listed` keys is dropped at once.
  explicit Traffic(std::vector<std::string> listed) : listed_(std::move(listed)) {}

  void add(const Span& span);
  // Call it after the last span. It puts the traces in order of time, and drops those before
  // `since`. Throws InputError for a date that is ambiguous.
  void finish(std::optional<Time> since);

  [[nodiscard]] std::size_t size() const { return order_.size(); }
  // Its question is empty if none was recorded. Several threads may ask at once.
  [[nodiscard]] Trace trace(std::size_t number) const;
  // The same, with what was said earlier in its conversation.
  [[nodiscard]] Trace trace_in_conversation(std::size_t number) const;

 private:
  using Ref = TextPool::Ref;
  struct KeptFact {
    Part part;
    Ref key;
    Ref text;
  };
  struct KeptSpan {
    std::uint64_t id;
    std::uint64_t parent;
    std::optional<Time> start;
    std::uint32_t first_fact;
    std::uint32_t older;  // The span of the same trace that was added before it, from 1.
    Role role;
  };
  struct KeptTrace {
    Ref id;
    std::uint32_t newest = 0;
    std::optional<Time> time;
    std::optional<Ref> conversation;
  };

  [[nodiscard]] std::vector<Span> spans_of(const KeptTrace& trace) const;
  [[nodiscard]] std::pair<std::size_t, std::size_t> facts_of(std::size_t span) const;
  void link(std::uint32_t span, std::uint32_t trace);
  void adopt_strays();

  std::vector<std::string> listed_;
  TextPool texts_;
  std::deque<KeptFact> facts_;
  std::deque<KeptSpan> spans_;
  std::deque<KeptTrace> traces_;
  HashIndex<std::uint32_t> by_id_;
  std::vector<std::uint32_t> strays_;
  std::vector<std::uint32_t> order_;
  std::map<Ref, std::vector<std::uint32_t>> conversations_;
  std::map<std::string, Scale> scales_;  // Of each kind of feedback.
  DayOrder day_order_ = DayOrder::unknown;
};

}  // namespace goldsmith::traces
