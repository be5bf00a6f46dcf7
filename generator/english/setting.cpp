#include "generator/english/setting.h"

#include "generator/english/clause.h"
#include "generator/english/references.h"
#include "text/regex.h"
#include "text/segment.h"

namespace goldsmith::generator::english {
namespace {

constexpr std::size_t kReach = 8000;
constexpr std::size_t kLongestQuestion = 26;

bool shares(const text::Terms& a, const text::Terms& b) { return text::count_shared(a, b) > 0; }

// Whether `terms` hold at least half of the subject's.
bool names(const text::Terms& terms, const text::Terms& subject) {
  return 2 * text::count_shared(terms, subject) >= std::min<std::size_t>(subject.size(), 4);
}

std::size_t occurrences(std::string_view text, const std::string& part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

}  // namespace

std::string_view bare_heading(std::string_view heading) {
  static const text::Regex kLabel(
      R"(^(?:(?:Chapter|Section|Part|Step|Appendix) \w+[.:]? +|[A-Z]?\d*(?:\.\d+)+\.? +|(?:\d+|[A-Z]|[IVX]+)[.)] +|Q[.:] +))");
  if (const text::Match label = kLabel.find(heading)) heading.remove_prefix(label[0].size());
  return trim_end(heading, ": .");
}

text::Terms subject_terms(std::string_view heading) {
  static const text::Terms kGeneric = text::term_set(
      "overview introduction intro general information guide faq frequently asked questions basics "
      "background summary details notes description synopsis usage using getting started tips "
      "resources reference documentation docs howto tutorial index readme home more other "
      "miscellaneous advanced chapter section part appendix policy rules options purpose scope",
      "en");
  return text::without(text::term_set(bare_heading(heading), "en"), kGeneric);
}

Setting::Setting(const Corpus& corpus, PassageId passage) {
  const Passage& own = corpus[passage];
  const std::string_view document = corpus.documents()[own.document].text;
  const std::size_t begin = text::begin_in(document, own.text);
  surroundings_ = document.substr(begin - std::min(begin, kReach), 2 * kReach);
  technical_ = static_cast<std::size_t>(std::ranges::count(surroundings_, '`')) * 400 > surroundings_.size();

  title_.heading = corpus.outline_of(passage).title;
  all_headings_ = title_.terms = subject_terms(title_.heading);
  for (const std::string_view heading : own.headings) {
    text::Terms terms = subject_terms(heading);
    all_headings_.insert(all_headings_.end(), terms.begin(), terms.end());
    if (heading != title_.heading && !terms.empty()) section_ = {heading, std::move(terms)};
  }
  std::ranges::sort(all_headings_);
}

bool Setting::is_subject(std::string_view phrase) const {
  const text::Terms terms = text::term_set(phrase, "en");
  return !terms.empty() && text::count_shared(terms, all_headings_) == terms.size();
}

std::string Setting::within_sentence(std::string_view label) const {
  const std::vector<std::string_view> words = split(label, ' ');
  const bool is_long_name = words.size() > 1 && is_upper(words.back()[0]) &&
                            contains(surroundings_, "the " + std::string(label));
  if (is_long_name || contains(label, "`")) return std::string(label);
  std::vector<std::string> cased;
  for (const std::string_view word : words) {
    const bool keeps = word.empty() || is_written_as_name(word, surroundings_);
    cased.push_back(keeps ? std::string(word) : ascii_lower(word));
  }
  return join(cased, " ");
}

std::optional<std::string> Setting::as_scope(std::string_view heading) const {
  const std::string label = within_sentence(bare_heading(heading));
  const std::string padded = "of " + label;  // So that the first word keeps its case.
  const std::vector<Token> tokens = tokenise(padded);
  Phrase phrase = Phrase(tokens).subspan(1);
  if (phrase.empty() || phrase.size() > 5 || text::is_question(heading) ||
      has_loose_pointer(phrase) || has_debris(phrase) || has(phrase, ", and or vs vs.")) {
    return std::nullopt;
  }
  if (phrase[0].is_plain() && phrase[0].word->gerund && phrase.size() > 1 &&
      (phrase[1].is(Class::determiner) || (phrase.size() == 2 && (phrase[1].word->plural || !phrase[1].is_plain())))) {
    return "when " + say(phrase);
  }
  skip(phrase, "the|a|an");
  if (!is_noun_phrase(phrase)) return std::nullopt;

  // The document's own sentences show which article and preposition its subject takes.
  const std::string noun = say(phrase);
  std::string best;
  std::size_t best_count = 0;
  for (const std::string article : {"the ", "a ", "an ", ""}) {
    std::size_t count = 0;
    for (const std::string before : {" of ", " for ", " in ", " to ", " with ", " use ", " on "}) {
      for (const char* after : {" ", ".", ","}) count += occurrences(surroundings_, before + article + noun + after);
    }
    if (count > best_count) std::tie(best, best_count) = std::pair{article + noun, count};
  }
  if (best_count == 0 && !phrase.back().word->plural && !phrase.back().code) return std::nullopt;
  if (best_count == 0) best = noun;
  const bool is_place = has_name(phrase) && occurrences(surroundings_, " in " + best) >
                                                occurrences(surroundings_, " for " + best);
  return (is_place ? "in " : "for ") + best;
}

std::optional<std::string> Setting::ask(const std::string& question) const {
  const std::vector<Token> tokens = tokenise(question);
  if (tokens.size() > kLongestQuestion || has_loose_pointer(tokens) || has_debris(tokens) ||
      has_loose_definite(tokens, all_headings_)) {
    return std::nullopt;
  }
  const text::Terms terms = text::term_set(question, "en");
  const auto named = std::ranges::count_if(tokens, [](const Token& t) { return t.name || t.code; });
  const bool names_title = title_.terms.empty() || names(terms, title_.terms);
  const bool names_section = section_.terms.empty() || names(terms, section_.terms);
  const bool is_specific = named >= 2 || (named == 1 && terms.size() >= 4);

  std::optional<std::string> scope;
  if (!names_section && !(is_specific && shares(terms, all_headings_))) {
    // The section's subject alone must be enough to place the question.
    if (!names_title && named == 0 && !shares(section_.terms, title_.terms)) return std::nullopt;
    scope = as_scope(section_.heading);
    if (!scope && !is_specific) return std::nullopt;
  } else if (!names_title && !is_specific) {
    scope = as_scope(title_.heading);
    if (!scope && !(named > 0 && !section_.terms.empty())) return std::nullopt;
  }
  if (!scope) return capitalised(question) + "?";
  if (has(tokens, ",")) return std::nullopt;  // Two intros in a row read badly.
  return capitalised(*scope) + ", " + question + "?";
}

}  // namespace goldsmith::generator::english
