#include "traces/traffic.h"

#include <algorithm>

#include "base/hash.h"
#include "base/strings.h"
#include "traces/assembly.h"

namespace goldsmith::traces {
namespace {

constexpr std::size_t kTracesRecalled = 3;

std::uint64_t hash_of(const std::string& id) { return id.empty() ? 0 : stable_hash(id); }
std::string id_of(std::uint64_t hash) {
  return hash == 0 ? "" : std::string(reinterpret_cast<const char*>(&hash), sizeof hash);
}

}  // namespace

void Traffic::add(const Span& span) {
  const auto number = static_cast<std::uint32_t>(spans_.size());
  spans_.push_back({hash_of(span.id), hash_of(span.parent), span.start,
                    static_cast<std::uint32_t>(facts_.size()), 0, span.role});
  for (const Fact& fact : span.facts) {
    std::string_view key = fact.key;
    if (fact.part == Part::metadata) {
      const auto listed = std::ranges::find_if(listed_, [&](const std::string& name) {
        return ascii_lower("." + fact.key).ends_with(ascii_lower("." + name));
      });
      if (listed == listed_.end()) continue;
      key = *listed;
    }
    if (const auto value = fact.part == Part::feedback ? number_in(fact.text) : std::nullopt)
      scales_[fact.key].add(*value);
    if (fact.part == Part::time && day_order_ == DayOrder::unknown)
      day_order_ = order_shown_by(fact.text);
    facts_.push_back({fact.part, texts_.keep(key), texts_.keep(fact.text)});
  }
  if (span.trace.empty()) {
    strays_.push_back(number);
    return;
  }
  const std::uint64_t hash = hash_of(span.trace);
  if (by_id_.find(hash) == nullptr) {
    by_id_.add(hash, static_cast<std::uint32_t>(traces_.size()));
    // What follows a line break only tells it from others.
    traces_.push_back({texts_.keep(span.trace.substr(0, span.trace.find('\n')))});
  }
  link(number, *by_id_.find(hash));
}

void Traffic::link(std::uint32_t span, std::uint32_t trace) {
  spans_[span].older = std::exchange(traces_[trace].newest, span + 1);
}

std::pair<std::size_t, std::size_t> Traffic::facts_of(std::size_t span) const {
  return {spans_[span].first_fact,
          span + 1 < spans_.size() ? spans_[span + 1].first_fact : facts_.size()};
}

void Traffic::adopt_strays() {
  std::multimap<std::uint64_t, std::uint32_t> waiting;
  for (const std::uint32_t stray : strays_) {
    if (const std::uint32_t* trace = by_id_.find(spans_[stray].parent)) {
      link(stray, *trace);
    } else if (spans_[stray].parent != 0) {
      waiting.emplace(spans_[stray].parent, stray);
    }
  }
  for (std::uint32_t trace = 0; trace < traces_.size() && !waiting.empty(); ++trace) {
    std::vector<std::uint64_t> ids;
    for (std::uint32_t at = traces_[trace].newest; at > 0; at = spans_[at - 1].older)
      ids.push_back(spans_[at - 1].id);
    while (!ids.empty()) {
      if (const auto child = waiting.extract(ids.back())) {
        link(child.mapped(), trace);
        ids.push_back(spans_[child.mapped()].id);
      } else {
        ids.pop_back();
      }
    }
  }
}

void Traffic::finish(std::optional<Time> since) {
  adopt_strays();
  texts_.close();
  by_id_ = {};
  for (std::uint32_t number = 0; number < traces_.size(); ++number) {
    KeptTrace& trace = traces_[number];
    for (std::uint32_t at = trace.newest; at > 0; at = spans_[at - 1].older) {
      std::optional<Time> start = spans_[at - 1].start;
      for (auto [fact, end] = facts_of(at - 1); fact < end; ++fact) {
        if (facts_[fact].part == Part::time)
          start = parse_time(texts_.text(facts_[fact].text), day_order_);
        if (facts_[fact].part == Part::conversation) trace.conversation = facts_[fact].text;
      }
      if (start && (!trace.time || start < trace.time)) trace.time = start;
    }
    if (!since || !trace.time || trace.time >= since) order_.push_back(number);
  }
  std::ranges::stable_sort(order_, {}, [&](std::uint32_t trace) { return traces_[trace].time; });
  for (std::uint32_t number = 0; number < order_.size(); ++number) {
    if (const std::optional<Ref> conversation = traces_[order_[number]].conversation)
      conversations_[*conversation].push_back(number);
  }
}

std::vector<Span> Traffic::spans_of(const KeptTrace& trace) const {
  std::vector<Span> spans;
  for (std::uint32_t at = trace.newest; at > 0; at = spans_[at - 1].older) {
    const KeptSpan& kept = spans_[at - 1];
    Span& span = spans.emplace_back(Span{.id = id_of(kept.id),
                                         .parent = id_of(kept.parent),
                                         .role = kept.role,
                                         .start = kept.start});
    for (auto [fact, end] = facts_of(at - 1); fact < end; ++fact)
      span.facts.push_back(
          {facts_[fact].part, texts_.text(facts_[fact].key), texts_.text(facts_[fact].text)});
  }
  std::ranges::reverse(spans);
  return spans;
}

Trace Traffic::trace(std::size_t number) const {
  const KeptTrace& kept = traces_[order_[number]];
  Trace trace = assemble(spans_of(kept));
  trace.id = texts_.text(kept.id);
  trace.time = kept.time;
  for (Score& score : trace.scores) {
    const auto scale = scales_.find(score.name);
    score.is_complaint = score.is_feedback &&
                         is_negative(score.value, scale == scales_.end() ? Scale{} : scale->second);
  }
  return trace;
}

Trace Traffic::trace_in_conversation(std::size_t number) const {
  Trace asked = trace(number);
  const std::optional<Ref> conversation = traces_[order_[number]].conversation;
  if (!conversation) return asked;
  const std::vector<std::uint32_t>& all = conversations_.at(*conversation);
  const auto place = static_cast<std::size_t>(std::ranges::lower_bound(all, number) - all.begin());
  const std::size_t first_recent = place - std::min(place, kTracesRecalled);
  // People say who they are at the start.
  for (std::size_t i = 0; i < place;
       i = i + 1 == kTracesRecalled ? std::max(i + 1, first_recent) : i + 1) {
    const Trace before = trace(all[i]);
    asked.background += "\n" + before.question;
    asked.personal.insert(asked.personal.end(), before.personal.begin(), before.personal.end());
    if (i < first_recent || before.question.empty()) continue;
    asked.earlier.push_back({"user", before.question});
    if (before.answer) asked.earlier.push_back({"assistant", *before.answer});
  }
  return asked;
}

}  // namespace goldsmith::traces
