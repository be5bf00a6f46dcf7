#include "dataset/review/sources.h"

#include <algorithm>

#include "dataset/review/verdict.h"
#include "text/regex.h"
#include "text/unicode.h"

namespace goldsmith::dataset {
namespace {

constexpr std::size_t kMostViews = 4;
constexpr std::size_t kNearest = 3;

// Moves on to the start of a character.
std::size_t aligned(std::string_view text, std::size_t at) {
  while (at < text.size() && (static_cast<unsigned char>(text[at]) & 0xc0U) == 0x80) ++at;
  return at;
}

SourceView loose_view(const std::string& title, const std::string& doc, const std::string& text,
                      std::string_view quote) {
  SourceView view{title, doc, text};
  if (const std::size_t at = text.find(quote); !quote.empty() && at != std::string::npos) {
    const std::size_t start = text::count_code_points(std::string_view(text).substr(0, at));
    view.marks.push_back({start, start + text::count_code_points(quote)});
  }
  return view;
}

// Returns false if the view does not reach that far.
bool mark_too(SourceView& view, const Evidence& place) {
  if (!view.offset || view.doc != place.doc || !place.span || view.marks.empty() ||
      place.span->start < *view.offset + view.marks.back().end ||
      place.span->end > *view.offset + text::count_code_points(view.text))
    return false;
  constexpr std::size_t kOneScreen = 1200;
  if (place.span->start > *view.offset + view.marks.back().end + kOneScreen) return false;
  view.marks.push_back({place.span->start - *view.offset, place.span->end - *view.offset});
  return true;
}

}  // namespace

SourceView view_of(const std::string& title, const Evidence& place, const Locator& corpus,
                   std::size_t reach) {
  const Document* document = corpus.document(place.doc);
  const std::optional<std::string_view> quote = corpus.text_at(place);
  if (document == nullptr || (!place.quote.empty() && quote != place.quote))
    return loose_view(title, place.doc, place.quote, place.quote);
  const std::string_view all = document->text;
  const std::size_t begin = quote ? text::begin_in(all, *quote) : 0;
  const std::size_t end = quote ? text::end_in(all, *quote) : 0;
  std::size_t from = aligned(all, begin - std::min(begin, reach));
  std::size_t to = aligned(all, std::min(all.size(), end + reach));
  if (const std::size_t line = all.substr(0, begin).find('\n', from);
      from > 0 && line != std::string_view::npos)
    from = line + 1;
  if (const std::size_t line = all.substr(end, to - end).rfind('\n');
      to < all.size() && line != std::string_view::npos)
    to = end + line;
  const std::size_t before = text::count_code_points(all.substr(from, begin - from));
  SourceView view{title, place.doc, std::string(all.substr(from, to - from)),
                  quote ? place.span->start - before : 0};
  if (quote) view.marks.push_back({before, before + place.span->end - place.span->start});
  return view;
}

std::vector<SourceView> sources_of(
    const Row& row, const Locator& corpus, std::size_t reach,
    const std::function<std::vector<Evidence>(const std::string&)>& nearest) {
  std::vector<SourceView> views;
  std::vector<Evidence> shown;
  const auto add = [&](const std::string& title, const Evidence& place, bool is_evidence) {
    if (views.size() == kMostViews || std::ranges::any_of(shown, [&](const Evidence& other) {
          return other.doc == place.doc && other.span && place.span &&
                 other.span->overlaps(*place.span);
        }))
      return;
    shown.push_back(place);
    if (!views.empty() && views.back().title == title && is_evidence &&
        mark_too(views.back(), place))
      return;
    views.emplace_back(view_of(title, place, corpus, reach)).is_evidence = is_evidence;
  };
  const bool is_stale = row.status == Status::stale;
  for (const Evidence& place : row.evidence) {
    if (is_stale && !place.span) add("Old text", place, false);
  }
  for (const Evidence& place : evidence_on_approval(row)) {
    if (std::ranges::count(row.evidence, place) == 0) {
      add(is_stale ? "New text" : "Proposed evidence", place, true);
    } else if (!is_stale || place.span) {
      add(row.expect != Expect::flag_conflict ? "Evidence"
          : views.empty()                     ? "One claim"
                                              : "The other claim",
          place, true);
    }
  }
  if (row.planted)
    views.push_back(
        loose_view("The other claim (planted)", "", row.planted->text, row.planted->quote));
  for (const Evidence& place : row.suggestions)
    add(row.expect == Expect::refuse ? "May answer it now" : "Another candidate", place, false);
  if (std::ranges::none_of(views, &SourceView::is_evidence)) {
    for (const Evidence& place : row.distractors) add("Near miss", place, false);
    for (const Evidence& place : nearest(row.question)) {
      if (views.size() < kNearest) add("Nearest passage", place, false);
    }
  }
  return views;
}

std::vector<Evidence> NearestPassages::operator()(const std::string& question) {
  Reporter silent;
  if (!leads_) leads_.emplace(corpus_.emplace(documents_, silent));
  std::vector<Evidence> places;
  for (const generator::Lead& lead : leads_->find(question, kNearest))
    places.push_back(leads_->evidence_of(lead));
  return places;
}

}  // namespace goldsmith::dataset
