#include "generator/builtin/verification.h"

#include <algorithm>

#include "generator/english/setting.h"

namespace goldsmith::generator {
namespace {

bool has_cue(const Corpus& corpus, PassageId id, const text::Regex& cue) {
  const Passage& passage = corpus[id];
  return cue.found_in(passage.text) || cue.found_in(passage.table_head) ||
         std::ranges::any_of(passage.headings, [&](std::string_view heading) {
           return cue.found_in(english::bare_heading(heading));
         });
}

// An answer may name its subject only in part, or only a passage earlier, so the net is wide.
bool may_be_answered(const Absence& absence, PassageId source, const Corpus& corpus) {
  const text::Terms terms = text::term_set(absence.subject, "en");
  std::vector<PassageId> about = corpus.index().with_most(terms, terms.size() - (terms.size() / 4));
  about.push_back(source);
  return std::ranges::any_of(about, [&](PassageId id) {
    const bool goes_on = id + 1 < corpus.outline_of(id).end_passage &&
                         !corpus[id].headings.empty() &&
                         corpus[id + 1].headings == corpus[id].headings;
    // What a document says at its start, such as "new in 3.9", holds for all of it.
    const PassageId opening = corpus.outline_of(id).first_passage;
    return (id == source && has_cue(corpus, opening, *absence.cue)) ||
           has_cue(corpus, id, *absence.cue) || (goes_on && has_cue(corpus, id + 1, *absence.cue));
  });
}

bool repeats_its_key(const Fact& fact, const Corpus& corpus) {
  if (fact.unique.empty()) return false;
  const std::uint32_t document = corpus[fact.passage].document;
  const std::string& language = corpus.language_of(fact.passage);
  return std::ranges::any_of(
      corpus.index().with_all(text::term_set(fact.unique, language)), [&](PassageId id) {
        const std::string_view text = corpus[id].text;
        const std::size_t at = text.find(fact.unique);
        return corpus[id].document == document && at != std::string_view::npos &&
               (id != fact.passage || at != text.rfind(fact.unique));
      });
}

}  // namespace

std::string corpus_fault(const Draft& draft, const Corpus& corpus) {
  for (const Fact* fact : {draft.fact, draft.second}) {
    if (fact == nullptr) continue;
    if (fact->absence && may_be_answered(*fact->absence, fact->passage, corpus))
      return "the corpus may answer it";
    if (repeats_its_key(*fact, corpus)) return "several table rows fit the question";
  }
  return "";
}

}  // namespace goldsmith::generator
