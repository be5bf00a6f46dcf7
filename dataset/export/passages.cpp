#include "dataset/export/passages.h"

#include <algorithm>

#include "generator/read/text_writer.h"

namespace goldsmith::dataset {

using generator::PassageId;

Passages::Passages(const Slice& slice)
    : documents_(slice.edition.documents()),
      corpus_(documents_, silent_),
      locator_(documents_),
      held_(corpus_.passages().size()) {
  for (const Evidence& held : slice.held_evidence) {
    // Another document may say the same.
    std::vector<Evidence> places = locator_.find(held.quote, nullptr, SIZE_MAX);
    for (Evidence& place : places) place.is_context = held.is_context;
    places.push_back(held);
    for (const Evidence& place : places) {
      for (const PassageId id : under(place))
        held_[id].push_back(place.is_context ? "" : place.quote);
    }
  }
}

std::vector<PassageId> Passages::under(const Evidence& place) const {
  const std::optional<PassageId> last = corpus_.passage_at(place);
  if (!last || !place.span) return {};
  const Evidence opening{.doc = place.doc, .span = Span{place.span->start, place.span->start + 1}};
  std::vector<PassageId> ids;
  for (PassageId id = corpus_.passage_at(opening).value_or(*last); id <= *last; ++id)
    ids.push_back(id);
  return ids;
}

std::string Passages::with_heading(PassageId id, std::string_view text) const {
  const generator::Passage& passage = corpus_[id];
  std::string whole = corpus_.outline_of(id).title;
  if (!passage.headings.empty() && passage.headings.back() != whole)
    whole.append(": ").append(passage.headings.back());
  whole += "\n\n";
  if (!passage.table_head.empty()) whole.append(passage.table_head) += '\n';
  return whole.append(text);
}

std::vector<std::string> Passages::answering(const Row& row) const {
  std::vector<std::string> texts;
  for (const Evidence& place : row.evidence) {
    const std::vector<PassageId> ids = under(place);
    const bool fits =
        ids.size() == 1 && held_[ids[0]].empty() && contains(corpus_[ids[0]].text, place.quote);
    std::string text = ids.empty() ? place.quote
                                   : with_heading(ids[0], fits ? corpus_[ids[0]].text
                                                               : std::string_view(place.quote));
    for (const PassageId id : place.is_context ? ids : std::vector<PassageId>{}) {
      for (const std::string& held : held_[id])
        text = held.empty() ? text : replace_all(text, held, generator::kGap);
    }
    if (!text.empty() && std::ranges::count(texts, text) == 0) texts.push_back(std::move(text));
  }
  return texts;
}

std::vector<std::string> Passages::tempting(const Row& row, std::size_t most) const {
  constexpr std::size_t kSearched = 40;
  if (corpus_.passages().empty()) return {};
  std::vector<PassageId> answering;
  for (const auto* places : {&row.evidence, &row.also_answered_by}) {
    for (const Evidence& place : *places)
      std::ranges::copy(under(place), std::back_inserter(answering));
  }
  std::vector<PassageId> candidates;
  for (const Evidence& place : row.distractors)
    std::ranges::copy(under(place), std::back_inserter(candidates));
  const std::string& language = corpus_.language_of(!answering.empty()    ? answering[0]
                                                    : !candidates.empty() ? candidates[0]
                                                                          : 0);
  const text::Terms asked = text::term_set(row.question, language);
  std::ranges::copy(corpus_.index().top(asked, kSearched), std::back_inserter(candidates));

  const text::Terms answer = text::without(text::term_set(row.answer, language), asked);
  const auto may_answer = [&](PassageId id) {
    const auto shared = static_cast<std::size_t>(std::ranges::count_if(
        answer, [&](text::Term term) { return corpus_.index().has(id, term); }));
    return std::ranges::count(answering, id) > 0 ||
           (!answer.empty() && 3 * shared >= 2 * answer.size()) ||
           std::ranges::any_of(row.evidence, [&](const Evidence& place) {
             return place.quote.empty() ? place.doc == documents_[corpus_[id].document].info.id
                                        : contains(corpus_[id].text, place.quote);
           });
  };
  std::vector<std::string> texts;
  for (const PassageId id : candidates) {
    if (texts.size() == most || !held_[id].empty() || may_answer(id)) continue;
    if (std::string text = with_heading(id, corpus_[id].text); std::ranges::count(texts, text) == 0)
      texts.push_back(std::move(text));
  }
  return texts;
}

}  // namespace goldsmith::dataset
