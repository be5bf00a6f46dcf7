#include "generator/builtin/rivals.h"

#include "generator/english/quantity.h"
#include "generator/english/sentence.h"
#include "generator/english/setting.h"
#include "text/segment.h"

namespace goldsmith::generator {
namespace {

using namespace english;

constexpr std::size_t kMostPassagesRead = 200;

// A sentence with one amount, reduced to what the amount is of.
struct Statement {
  text::Terms before;
  text::Terms unit;
  text::Terms after;
  bool after_is_start = false;  // "... of delivery" only says when the clock starts.
  bool is_denied = false;
  std::string_view number;
};

text::Terms gist(Phrase phrase) {
  static const text::Terms kLight = text::term_set(
      "employee staff user customer member everyone need require please always all date calendar",
      "en");
  return text::without(text::term_set(say(phrase), "en"), kLight);
}

std::optional<Statement> statement_of(std::string_view text) {
  const Sentence sentence(text, {});
  const Phrase tokens = sentence.tokens;
  const std::optional<Quantity> quantity = sole_quantity(tokens);
  if (!quantity) return std::nullopt;
  const Phrase rest = tokens.subspan(quantity->end);
  const Phrase after = core_of(rest).value_or(rest);
  return Statement{gist(tokens.first(quantity->begin)),
                   gist(quantity->unit),
                   gist(after),
                   after.empty() || after[0].is("of after from"),
                   has(tokens, "not never"),
                   quantity->number->source};
}

bool is_same_matter(const Statement& a, const Statement& b) {
  const bool one_is_silent =
      (a.after.empty() || b.after.empty()) && a.after_is_start && b.after_is_start;
  return a.before.size() >= 2 && a.before == b.before && a.unit == b.unit &&
         a.is_denied == b.is_denied && (a.after == b.after || one_is_silent);
}

// The word or sign that goes with the claimed number. 1 GB and 1024 MB may well be the same.
text::Terms unit_of(const Fact& fact) {
  const std::string_view number = fact.claim->stated;
  const std::string_view after = trim(std::string_view(number.end(), fact.quotes[0].end()), " `");
  const std::string_view word = after.substr(0, after.find_first_of(" .,;"));
  return fact.claim->is_polarity || !fact.event.empty() ? text::Terms{}
                                                        : text::term_set(word, "en");
}

// "Basic plan" and "Pro plan", or "Oslo" and "Lisbon".
bool are_siblings(std::string_view a, std::string_view b, const Setting& in_a, const Setting& in_b,
                  const text::Terms& claim) {
  const text::Terms terms_a = text::term_set(bare_heading(a), "en");
  const text::Terms terms_b = text::term_set(bare_heading(b), "en");
  if (text::without(text::without(terms_a, terms_b), claim).empty() ||
      text::without(text::without(terms_b, terms_a), claim).empty()) {
    return false;
  }
  const auto is_particular = [](std::string_view heading, const Setting& setting) {
    const std::string label = setting.within_sentence(bare_heading(heading));
    return std::ranges::any_of(label, [](char c) { return is_upper(c) || is_digit(c); });
  };
  if (subject_terms(a).empty() || subject_terms(b).empty()) return false;
  return text::count_shared(subject_terms(a), subject_terms(b)) > 0 ||
         (is_particular(a, in_a) && is_particular(b, in_b));
}

}  // namespace

std::vector<Fact> restatements(const Fact& fact, const Corpus& corpus) {
  std::vector<Fact> found;
  if (!fact.claim || fact.claim->is_polarity || !fact.attribute.empty() || !fact.event.empty())
    return found;
  const std::optional<Statement> own = statement_of(fact.quotes[0]);
  if (!own || own->before.size() < 2) return found;
  text::Terms wanted = own->before;
  wanted.insert(wanted.end(), own->unit.begin(), own->unit.end());
  std::vector<PassageId> passages = corpus.index().with_all(wanted);
  passages.resize(std::min(passages.size(), kMostPassagesRead));
  for (const PassageId id : passages) {
    for (const Block& block : corpus.blocks_of(id)) {
      if (!block.is_prose()) continue;
      for (const std::string_view sentence : text::sentences(block.text)) {
        if (sentence == fact.quotes[0] ||
            text::count_shared(own->before, text::term_set(sentence, "en")) < own->before.size()) {
          continue;
        }
        const std::optional<Statement> other = statement_of(sentence);
        if (!other || !is_same_matter(*own, *other)) continue;
        found.push_back({.question = fact.question,
                         .answer = std::string(sentence),
                         .quotes = {sentence},
                         .pattern = fact.pattern,
                         .passage = id,
                         .claim = Claim{other->number}});
      }
    }
  }
  return found;
}

bool agree(const Fact& a, const Fact& b) {
  if (a.claim && b.claim && unit_of(a) == unit_of(b)) {
    const double value = value_of(a.claim->stated);
    return a.claim->is_polarity || a.claim->stated == b.claim->stated ||
           (value > 0 && value == value_of(b.claim->stated));
  }
  return a.answer == b.answer || text::normal_form(a.answer) == text::normal_form(b.answer);
}

bool conflict(const Fact& a, const Fact& b, const Corpus& corpus) {
  const Passage& place_a = corpus[a.passage];
  const Passage& place_b = corpus[b.passage];
  if (!a.claim || !b.claim || unit_of(a) != unit_of(b) || agree(a, b) ||
      place_a.document == place_b.document)
    return false;
  const Setting in_a(corpus, a.passage);
  const Setting in_b(corpus, b.passage);
  const text::Terms claim = text::term_set(a.quotes[0], "en");
  const std::string& title_a = corpus.outline_of(a.passage).title;
  const std::string& title_b = corpus.outline_of(b.passage).title;
  if (are_siblings(title_a, title_b, in_a, in_b, claim)) return false;
  if (place_a.headings.empty() || place_b.headings.empty()) return true;
  const std::string_view section_a = place_a.headings.back();
  const std::string_view section_b = place_b.headings.back();
  if (section_a != section_b) return !are_siblings(section_a, section_b, in_a, in_b, claim);

  // The same section under two titles that the claim does not mention: one form, filled in twice.
  const auto is_apart = [&](const std::string& title) {
    return !subject_terms(title).empty() && text::count_shared(subject_terms(title), claim) == 0;
  };
  return title_a == title_b || !is_apart(title_a) || !is_apart(title_b);
}

}  // namespace goldsmith::generator
