#include "generator/corpus/leads.h"

#include <algorithm>

#include "base/strings.h"
#include "text/language.h"
#include "text/segment.h"
#include "text/unicode.h"
#include "text/wording.h"

namespace goldsmith::generator {
namespace {

constexpr std::size_t kHits = 10;

// Without greetings and hesitations, and without words that only give a question its shape.
std::vector<std::string> subject_of(std::string_view question) {
  std::vector<std::string> words;
  const text::Wording wording(question);
  for (const std::string_view word : text::words(question)) {
    std::string plain = text::fold(word);
    const auto known = std::ranges::find(wording.words, plain, &text::Wording::Word::text);
    const bool is_ascii = std::ranges::all_of(plain, is_letter);
    if (!is_ascii || (known != wording.words.end() && known->role != text::Wording::Role::grammar &&
                      !one_of(plain, "long often need want possible")))
      words.push_back(std::move(plain));
  }
  return words;
}

}  // namespace

Leads::Leads(const Corpus& corpus) : corpus_(corpus) {
  for (PassageId id = 0; id < corpus.passages().size(); ++id) ++languages_[corpus.language_of(id)];
}

// Its own is hard to tell from a few words, so the corpus's main ones are tried too.
std::vector<std::string> Leads::languages_for(std::string_view question) const {
  const std::string own = languages_.size() > 1 ? text::detect_language(question) : "";
  std::vector<std::string> languages;
  for (const auto& [language, passages] : languages_) {
    if (language == own || passages * 20 >= corpus_.passages().size())
      languages.push_back(language);
  }
  return languages;
}

std::vector<Lead> Leads::find(std::string_view question, std::size_t most) const {
  const text::SearchIndex& index = corpus_.index();
  const std::string subject = join(subject_of(question), " ");
  std::vector<Lead> leads;
  for (const std::string& language : languages_for(question)) {
    const text::Terms query = text::term_set(subject, language);
    double whole = 0;
    for (const text::Term term : query) whole += index.idf(term);
    for (const PassageId passage : index.top(query, kHits)) {
      if (corpus_.language_of(passage) != language) continue;
      double held = 0;
      for (const text::Term term : query) held += index.has(passage, term) ? index.idf(term) : 0;
      leads.push_back({passage, held / whole, query});
    }
  }
  std::ranges::stable_sort(leads, std::greater{}, &Lead::coverage);
  leads.resize(std::min(leads.size(), most));
  return leads;
}

Evidence Leads::evidence_of(const Lead& lead) const {
  const std::span<const Block> blocks = corpus_.blocks_of(lead.passage);
  std::string_view best = corpus_[lead.passage].text;
  double best_weight = -1;
  for (auto block = blocks.begin(); block != blocks.end(); ++block) {
    if (block->kind == BlockKind::heading || block->kind == BlockKind::table_head) continue;
    for (const std::string_view line :
         block->is_prose() ? text::sentences(block->text) : std::vector{block->text}) {
      double weight = 0;
      for (const text::Term term : text::term_set(line, corpus_.language_of(lead.passage)))
        weight += std::ranges::binary_search(lead.query, term) ? corpus_.index().idf(term) : 0;
      if (weight <= best_weight || line.empty() || text::is_question(line)) continue;
      best_weight = weight;
      best = line;
      for (auto item = block + 1;
           line.ends_with(':') && item != blocks.end() && (item == block + 1 || item->is_item());
           ++item)
        best = spanning(line, item->text);
    }
  }
  return corpus_.evidence(lead.passage, best);
}

std::vector<std::string> Leads::unknown_words(std::string_view question) const {
  const std::vector<std::string> languages = languages_for(question);
  std::vector<std::string> words = subject_of(question);
  std::erase_if(words, [&](const std::string& word) {
    return std::ranges::any_of(languages, [&](const std::string& language) {
      return std::ranges::all_of(text::term_set(word, language), [&](text::Term term) {
        return !corpus_.index().with(term).empty();
      });
    });
  });
  return words;
}

}  // namespace goldsmith::generator
