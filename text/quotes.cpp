#include "text/quotes.h"

#include <algorithm>

#include "text/regex.h"
#include "text/unicode.h"

namespace goldsmith::text {
namespace {

constexpr std::size_t kStride = 1024;
constexpr std::size_t kNone = std::string_view::npos;

}  // namespace

SpanFinder::SpanFinder(std::string_view text) : text_(text), milestones_{0} {
  for (;;) {
    const std::size_t step = byte_offset(text.substr(milestones_.back()), kStride);
    if (step == kNone) break;
    milestones_.push_back(milestones_.back() + step);
  }
}

std::size_t SpanFinder::byte_of(std::size_t code_point) const {
  if (code_point / kStride >= milestones_.size()) return kNone;
  const auto next = milestones_.begin() + static_cast<std::ptrdiff_t>(code_point / kStride) + 1;
  const std::size_t milestone = next[-1];
  if (next != milestones_.end() && *next - milestone == kStride)
    return milestone + (code_point % kStride);
  const std::size_t step = byte_offset(text_.substr(milestone), code_point % kStride);
  return step == kNone ? kNone : milestone + step;
}

std::optional<std::string_view> SpanFinder::at(Span span) const {
  const std::size_t begin = byte_of(span.start);
  const std::size_t end = byte_of(span.end);
  if (end == kNone || begin > end) return std::nullopt;
  return text_.substr(begin, end - begin);
}

Span SpanFinder::span_of(std::string_view part) const {
  const std::size_t begin = begin_in(text_, part);
  const auto milestone = std::ranges::upper_bound(milestones_, begin) - 1;
  const std::size_t start = (static_cast<std::size_t>(milestone - milestones_.begin()) * kStride) +
                            count_code_points(text_.substr(*milestone, begin - *milestone));
  return {start, start + count_code_points(part)};
}

std::optional<Span> SpanFinder::find(std::string_view quote, std::size_t near) const {
  const std::size_t pivot = std::min(byte_of(near), text_.size());
  const std::size_t after = text_.find(quote, pivot);
  const std::size_t before = text_.rfind(quote, pivot);
  if (quote.empty() || (after == kNone && before == kNone)) return std::nullopt;
  const bool take_after = before == kNone || (after != kNone && after - pivot < pivot - before);
  return span_of(text_.substr(take_after ? after : before, quote.size()));
}

}  // namespace goldsmith::text
