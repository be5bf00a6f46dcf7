#include "dataset/corpus/locator.h"

#include <algorithm>

#include "generator/read/readers.h"

namespace goldsmith::dataset {
namespace {

// A chunk of a raw file has addresses and tags that the stored text lacks.
std::string without_markup(std::string_view quote) {
  generator::TextWriter out;
  generator::write_markdown(quote, out);
  return std::move(out).finish();
}

}  // namespace

Locator::Locator(std::span<const Document> documents) : documents_(documents), names_(documents) {
  spans_.reserve(documents.size());
  for (const Document& document : documents) spans_.emplace_back(document.text);
}

const Document* Locator::document(std::string_view id) const {
  const auto found = std::ranges::lower_bound(
      documents_, id, {}, [](const Document& d) { return std::string_view(d.info.id); });
  return found != documents_.end() && found->info.id == id ? &*found : nullptr;
}

std::optional<std::string_view> Locator::text_at(const Evidence& place) const {
  const Document* cited = document(place.doc);
  if (cited == nullptr || !place.span) return std::nullopt;
  return spans_[static_cast<std::size_t>(cited - documents_.data())].at(*place.span);
}

bool Locator::bears_out(const Row& row) const {
  return std::ranges::all_of(place_lists(row), [&](const auto* places) {
    return std::ranges::all_of(*places, [&](const Evidence& place) {
      return !place.span || text_at(place) == place.quote || document(place.doc) == nullptr;
    });
  });
}

Evidence Locator::place_of(const Document& document, std::string_view part) const {
  return {document.info.id,
          spans_[static_cast<std::size_t>(&document - documents_.data())].span_of(part),
          std::string(part)};
}

std::vector<Evidence> Locator::find(std::string_view quote, const Document* document,
                                    std::size_t most) const {
  if (documents_.empty()) return {};
  std::call_once(is_prepared_, [&] {
    std::vector<std::string_view> texts;
    texts.reserve(documents_.size());
    for (const Document& each : documents_) texts.push_back(each.text);
    quotes_.emplace(std::move(texts));
  });
  const auto search = [&](std::string_view text) {
    return document == nullptr
               ? quotes_->find(text, most)
               : quotes_->find_in(static_cast<std::size_t>(document - documents_.data()), text,
                                  most);
  };
  std::vector<text::QuoteFinder::Found> found = search(quote);
  if (found.empty() && quote.find_first_of("[<&{") != std::string_view::npos)
    found = search(without_markup(quote));
  std::vector<Evidence> places;
  places.reserve(found.size());
  for (const auto& [number, part] : found) places.push_back(place_of(documents_[number], part));
  return places;
}

bool Locator::anchor(Evidence& place) const {
  constexpr std::size_t kMostCompared = 64;
  const Document* cited = place.doc.empty() ? nullptr : document(names_.resolve(place.doc));
  if (cited != nullptr) place.doc = cited->info.id;
  if (!place.doc.empty() && !is_valid_doc_id(place.doc)) place.doc = as_doc_id(place.doc);
  if (const auto text = text_at(place); text && place.quote.empty()) place.quote = *text;
  if (place.quote.empty() || text_at(place) == place.quote) return true;
  // A span into a document that has yet to come can be neither checked nor bettered.
  if (cited == nullptr && place.span && !place.doc.empty()) return false;

  const std::size_t near = place.span.value_or(Span{}).start;
  place.span.reset();
  const std::vector<Evidence> found = find(place.quote, cited, kMostCompared);
  if (found.empty()) return false;
  const Evidence& best = *std::ranges::min_element(found, {}, [&](const Evidence& other) {
    const std::size_t start = cited != nullptr ? other.span.value_or(Span{}).start : 0;
    return std::pair(other.quote != place.quote, std::max(start, near) - std::min(start, near));
  });
  place = {best.doc, best.span, best.quote, place.grade, place.is_context};
  return true;
}

bool Locator::anchor(Evidence& place, std::vector<Evidence>& also_answered_by) const {
  constexpr std::size_t kMostRepeats = 20;
  const bool is_named = !place.doc.empty() && !names_.resolve(place.doc).empty();
  if (!anchor(place)) return false;
  for (Evidence& repeat : is_named || !place.span ? std::vector<Evidence>{}
                                                  : find(place.quote, nullptr, kMostRepeats)) {
    if (repeat.doc != place.doc) also_answered_by.push_back(std::move(repeat));
  }
  return true;
}

}  // namespace goldsmith::dataset
