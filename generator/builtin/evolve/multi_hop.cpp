// A question about a named thing, with the name replaced by what another passage says it is.
#include <unordered_map>

#include "generator/builtin/draft.h"
#include "generator/english/references.h"

namespace goldsmith::generator {
namespace {

using namespace english;

constexpr std::size_t kLongestQuestion = 160;
constexpr int kHopsOverABridge = 3;

// The name must be a whole noun phrase. A description with a clause in it fits only at the end.
std::string with_description(const Fact& fact, const Fact& bridge) {
  const std::size_t at = fact.question.find(" " + bridge.term);
  if (at == std::string::npos || at != fact.question.rfind(" " + bridge.term)) return "";
  const std::string start = fact.question.substr(0, at);
  const std::string end = fact.question.substr(at + 1 + bridge.term.size());
  const Label before(start);
  const Label after(end);
  const Label description(bridge.description);
  const Token& last = before.tokens().back();
  const bool is_subject = last.is("does did is was can") && end[0] == ' ' &&
                          !after.tokens().empty() && after.tokens()[0].is_plain() &&
                          after.tokens()[0].word->mostly_verb &&
                          !has(description.tokens(), "that which");
  const bool is_object = end == "?" && (last.is(Class::preposition) || last.lower == fact.verb);
  return is_subject || is_object ? start + " " + bridge.description + end : "";
}

// Neither passage may be enough: the fact's must lack the description, and the bridge's the answer.
bool needs_both(const Fact& fact, const Fact& bridge, const Corpus& corpus) {
  const auto missing = [&](std::string_view text, PassageId passage) {
    const text::Terms terms = text::term_set(text, "en");
    const auto count =
        std::ranges::count_if(terms, [&](auto t) { return !corpus.index().has(passage, t); });
    return count >= 1 && 2 * count >= std::ssize(terms);
  };
  const text::Terms asked = text::term_set(fact.question, "en");
  const bool bridge_is_on_topic =
      std::ranges::all_of(asked, [&](auto t) { return corpus.index().has(bridge.passage, t); });
  return corpus[fact.passage].document != corpus[bridge.passage].document && !bridge_is_on_topic &&
         missing(bridge.description, fact.passage);
}

}  // namespace

void evolve_multi_hops(const Material& material, Drafts& drafts) {
  std::unordered_map<std::string_view, std::vector<const Fact*>> by_word;
  for (const Fact* fact : material.facts) {
    if (!fact->description.empty() || one_of(fact->pattern, "definition acronym") ||
        fact->kind == Kind::conditional)
      continue;
    for (const std::string_view word : split(trim_end(fact->question, "?"), ' '))
      by_word[word].push_back(fact);
  }
  for (const Fact* bridge : material.facts) {
    if (bridge->description.empty()) continue;
    const std::vector<Token> description = tokenise(bridge->description);
    const text::Terms name = text::term_set(bridge->term, "en");
    if (has_loose_pointer(description) || has_debris(description) ||
        has_loose_definite(Phrase(description).subspan(1), {}) ||
        text::count_shared(name, text::term_set(bridge->description, "en")) == name.size()) {
      continue;
    }
    // The subject of the whole corpus needs no looking up.
    if (material.corpus.index().with_all(name).size() >
        10 + (material.corpus.passages().size() / 30))
      continue;
    int hops = 0;
    for (const Fact* fact : by_word[split(bridge->term, ' ').back()]) {
      const std::string question = with_description(*fact, *bridge);
      if (question.empty() || question.size() > kLongestQuestion ||
          !needs_both(*fact, *bridge, material.corpus))
        continue;
      drafts.push_back({.kind = Kind::multi_hop,
                        .question = question,
                        .answer = bridge->answer + " " + fact->answer,
                        .fact = fact,
                        .second = bridge,
                        .quality = std::min(fact->quality, bridge->quality)});
      if (++hops == kHopsOverABridge) break;
    }
  }
}

}  // namespace goldsmith::generator
