// A term and its meaning, in a definition list or as "Term: meaning" in a list of such.
#include "generator/builtin/patterns.h"
#include "generator/english/references.h"
#include "text/segment.h"

namespace goldsmith::generator {
namespace {

using namespace english;

struct Entry {
  std::string_view term;
  std::string_view meaning;
};

std::optional<Entry> entry_at(std::span<const Block> blocks, std::size_t at) {
  static const text::Regex kEntry(R"(^(`[^`]+`|[^`:,.]{2,40}?)(?::| [-–—]) (.{25,})$)");
  if (at >= blocks.size()) return std::nullopt;
  if (blocks[at].kind == BlockKind::term) return Entry{blocks[at].text, blocks[at + 1].text};
  if (blocks[at].kind != BlockKind::bullet || blocks[at].level > 0) return std::nullopt;
  const text::Match match = kEntry.find(blocks[at].text);
  return match ? std::optional(Entry{match[1], match[2]}) : std::nullopt;
}

}  // namespace

void draft_from_glossary(Site& site) {
  constexpr std::size_t kLongestMeaning = 450;
  const std::optional<Entry> entry = entry_at(site.blocks, site.at);
  if (!entry || entry->meaning.size() > kLongestMeaning || entry->meaning.size() < 25 ||
      entry->meaning.ends_with(':') || entry->term.size() > 50 ||
      entry->term.find_first_of("=,0123456789") != std::string::npos) {
    return;
  }
  const bool is_listed = site.block().kind == BlockKind::bullet;
  if (is_listed && !entry_at(site.blocks, site.at - 1) && !entry_at(site.blocks, site.at + 1))
    return;
  Fact fact{.answer = std::string(entry->meaning),
            .quotes = {spanning(entry->term, entry->meaning)},
            .quality = 0.7};
  if (site.setting == nullptr) {
    fact.question =
        site.corpus.outline_of(site.passage).title + " – " + std::string(entry->term) + "?";
    if (!is_listed && !contains(entry->term, "`")) site.keep(std::move(fact));
    return;
  }

  const std::vector<Token> meaning = tokenise(entry->meaning);
  const Label label(site.setting->within_sentence(entry->term));
  const Phrase term = label.tokens();
  if (term.empty() || meaning.empty() || points_elsewhere(meaning)) return;
  const bool describes = meaning[0].is("a an the") && !parse_clause(meaning);
  const bool acts =
      meaning[0].word->third_person ? meaning[0].word->mostly_verb : is_imperative(meaning);
  if (term.size() == 1 && term[0].code && (describes || acts)) {
    fact.question = acts ? "what does " + say(term) + " do" : "what is " + say(term);
  } else if (describes && !is_listed && term.size() <= 4 && is_noun_phrase(term) &&
             !has_code(term) && !term[0].word->gerund) {
    fact.question = "what is meant by " + say(term);
  } else {
    return;
  }
  fact.term = say(term);
  site.ask(std::move(fact));
}

}  // namespace goldsmith::generator
