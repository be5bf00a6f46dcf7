// Two things on one attribute: two rows of a table, two dated events, two kinds of one thing.
#include <fmt/core.h>

#include <map>
#include <utility>

#include "base/strings.h"
#include "generator/builtin/draft.h"

namespace goldsmith::generator {
namespace {

constexpr std::size_t kLongestQuestion = 170;

std::string_view last_word(std::string_view phrase) { return phrase.substr(phrase.rfind(' ') + 1); }

// Facts with equal keys can be compared. Empty for one that cannot be.
std::string group_of(const Fact& fact, const Corpus& corpus) {
  const std::uint32_t document = corpus[fact.passage].document;
  if (corpus.language_of(fact.passage) != "en") return "";
  if (!fact.attribute.empty()) {
    return fact.claim ? fmt::format("cell {} {}", fact.passage, fact.attribute) : "";
  }
  if (!fact.event.empty())
    return fact.question.starts_with("When ") ? fmt::format("event {}", document) : "";
  const bool is_defined = fact.pattern == "definition" && fact.question.starts_with("What ");
  const bool is_kind_of = contains(fact.term, " ") && is_lower(last_word(fact.term)[0]) &&
                          !one_of(fact.term.substr(0, fact.term.rfind(' ')), "a an the");
  return is_defined && is_kind_of ? fmt::format("term {} {}", document, last_word(fact.term)) : "";
}

Draft compare_cells(const Fact& a, const Fact& b) {
  static const text::Regex kQuestion(R"(^(.*?)[Ww]hat (is|are) the )");
  const text::Match form = kQuestion.find(a.question);
  if (!form) return {};
  return {.question = capitalised(fmt::format("{}how {} the {} differ between {} and {}?", form[1],
                                              form[2] == "is" ? "does" : "do", a.attribute, a.term,
                                              b.term)),
          .answer = fmt::format("For {}: {}. For {}: {}.", a.term, trim_end(a.answer, "."), b.term,
                                trim_end(b.answer, "."))};
}

Draft compare_events(const Fact& a, const Fact& b) {
  if (!a.claim || !b.claim || a.claim->stated == b.claim->stated ||
      contains(a.event + b.event, " and ") || std::max(a.event.size(), b.event.size()) > 70 ||
      b.passage - a.passage > 3) {
    return {};
  }
  const auto dated = [](const Fact& fact) {
    return fact.event + " " + ascii_lower(fact.answer.substr(0, 1)) +
           fact.answer.substr(1, fact.answer.size() - 2);
  };
  return {.question = capitalised(
              fmt::format("{} before or after {}?", trim_end(a.question.substr(5), "?"), b.event)),
          .answer =
              fmt::format("{}. {}, and {}.", a.claim->stated < b.claim->stated ? "Before" : "After",
                          capitalised(dated(a)), dated(b))};
}

Draft compare_terms(const Fact& a, const Fact& b) {
  return {.question = fmt::format("What is the difference between {} and {}?", a.term, b.term),
          .answer = a.answer + " " + b.answer};
}

}  // namespace

void evolve_comparisons(const Material& material, Drafts& drafts) {
  std::map<std::string, const Fact*> latest;
  for (const Fact* b : material.facts) {
    const std::string group = group_of(*b, material.corpus);
    if (group.empty()) continue;
    const Fact* a = std::exchange(latest[group], b);
    if (a == nullptr || a->answer == b->answer || (a->event.empty() && a->term == b->term))
      continue;
    Draft draft = !a->attribute.empty() ? compare_cells(*a, *b)
                  : !a->event.empty()   ? compare_events(*a, *b)
                                        : compare_terms(*a, *b);
    if (draft.question.empty() || draft.question.size() > kLongestQuestion) continue;
    draft.kind = Kind::comparison;
    draft.fact = a;
    draft.second = b;
    draft.quality = std::min(a->quality, b->quality);
    drafts.push_back(std::move(draft));
    latest[group] = nullptr;
  }
}

}  // namespace goldsmith::generator
