#include "generator/english/setting.h"

#include <map>

#include "generator/english/clause.h"
#include "generator/english/references.h"
#include "text/regex.h"
#include "text/segment.h"

namespace goldsmith::generator::english {
namespace {

constexpr std::size_t kReach = 8000;
constexpr std::size_t kSmallCorpus = 60;  // Passages.
constexpr std::size_t kLongestQuestion = 26;

bool shares(const text::Terms& a, const text::Terms& b) { return text::count_shared(a, b) > 0; }

// Whether `terms` hold at least half of the subject's.
bool names(const text::Terms& terms, const text::Terms& subject) {
  return !subject.empty() &&
         2 * text::count_shared(terms, subject) >= std::min<std::size_t>(subject.size(), 4);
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
  technical_ =
      static_cast<std::size_t>(std::ranges::count(surroundings_, '`')) * 400 > surroundings_.size();

  is_small_corpus_ = corpus.passages().size() <= kSmallCorpus;
  title_.heading = corpus.outline_of(passage).title;
  all_headings_ = title_.terms = subject_terms(title_.heading);
  for (const std::string_view heading : own.headings) {
    text::Terms terms = subject_terms(heading);
    all_headings_.insert(all_headings_.end(), terms.begin(), terms.end());
    if (std::string name = name_in(heading); !name.empty() && !text::is_question(heading))
      particular_ = std::move(name);
    if (heading != title_.heading && !terms.empty()) section_ = {heading, std::move(terms)};
  }
  std::ranges::sort(all_headings_);
  title_scope_ = as_scope(title_.heading);
  section_scope_ = as_scope(section_.heading);
}

bool Setting::is_subject(const text::Terms& terms) const {
  return !terms.empty() && text::count_shared(terms, all_headings_) == terms.size();
}

std::string Setting::within_sentence(std::string_view label) const {
  const std::string lower = ascii_lower(label);
  const std::size_t as_written = count_within_sentences(label, surroundings_);
  if (contains(label, "`") || as_written > count_within_sentences(lower, surroundings_))
    return std::string(label);
  std::vector<std::string> cased;
  for (const std::string_view word : split(label, ' ')) {
    const bool keeps = word.empty() || is_written_as_name(word, surroundings_);
    cased.push_back(keeps ? std::string(word) : ascii_lower(word));
  }
  return join(cased, " ");
}

std::optional<Setting::Scope> Setting::as_scope(std::string_view heading) const {
  const std::string bare(bare_heading(heading));
  if (contains(bare, " ") && is_lower(bare[0]) && contains(surroundings_, "\n" + bare + " ")) {
    return Scope{"with `" + bare + "`", true};  // A command, whose usage line starts with it.
  }
  const Label label(within_sentence(bare));
  Phrase phrase = label.tokens();
  skip(phrase, "the|a|an");
  if (phrase.empty() || phrase.size() > 4 || !is_noun_phrase(phrase) || has_loose_pointer(phrase) ||
      has_debris(phrase) || has(phrase, "and or") || phrase[0].word->gerund ||
      subject_terms(phrase.back().text).empty()) {
    return std::nullopt;
  }
  const bool is_name = phrase.back().name || phrase.back().code;
  if (!is_name && phrase.size() < 2) return std::nullopt;

  // The document's own sentences show which article and preposition its subject takes.
  const std::string noun = say(phrase);
  std::map<std::string, int> uses;
  int inside = 0;
  for (auto at = surroundings_.find(noun, 20); at != std::string::npos;
       at = surroundings_.find(noun, at + 1)) {
    const std::vector<std::string_view> before = split(surroundings_.substr(at - 20, 20), ' ');
    const std::string_view after = surroundings_.substr(at + noun.size(), 20);
    const std::string_view next = after.substr(0, after.find_first_of(" .,", 1));
    const bool ends_phrase =
        !next.empty() && (contains(".,", next.substr(0, 1)) || text::is_function_word(trim(next)));
    if (before.size() < 3 || !before.back().empty() || !ends_phrase) continue;
    const std::string_view word = before[before.size() - 2];
    const bool is_article = one_of(word, "the a an");
    if (!is_article && !one_of(word, "of for in to with use using on")) continue;
    ++uses[is_article ? std::string(word) + " " + noun : noun];
    inside += one_of(is_article ? before[before.size() - 3] : word, "in") ? 1 : 0;
  }
  if (uses.empty()) return std::nullopt;
  const std::string& usual =
      std::ranges::max_element(uses, {}, [](auto& use) { return use.second; })->first;
  const char* preposition = !is_name ? "for " : (inside > 0 || usual == noun ? "in " : "for ");
  return Scope{preposition + usual, is_name};
}

// "Using Amazon SQS" limits all below it to Amazon SQS.
std::string Setting::name_in(std::string_view heading) const {
  std::vector<std::string> words;
  bool has_ended = false;
  for (const std::string_view word : split(bare_heading(heading), ' ')) {
    const std::string lower = ascii_lower(word);
    const bool is_name =
        std::ranges::any_of(word, is_upper) && std::ranges::all_of(word, is_letter) &&
        !look_up(lower).known && !one_of(lower, "api faq howto cli yaml json url") &&
        count_within_sentences(word, surroundings_) > count_within_sentences(lower, surroundings_);
    const bool goes_on =
        !words.empty() &&
        count_within_sentences(words.back() + " " + std::string(word), surroundings_) > 0 &&
        word != lower;
    if ((is_name || goes_on) && !has_ended) words.emplace_back(word);
    has_ended = has_ended || (!is_name && !goes_on && !words.empty());
  }
  return join(words, " ");
}

std::optional<Asked> Setting::ask(const std::string& question) const {
  static const text::Terms kFrames = text::term_set(
      "happens contact steps meant long take soon often exception rule condition typically times "
      "year "
      "fee mobile app version release first made possible added use get need make new",
      "en");
  const std::vector<Token> tokens = tokenise(question);
  if (tokens.empty() || tokens.size() > kLongestQuestion || has_loose_pointer(tokens) ||
      has_debris(tokens) || has_loose_definite(tokens, all_headings_)) {
    return std::nullopt;
  }
  const text::Terms terms = text::without(text::term_set(question, "en"), kFrames);
  const auto is_flag = [](const Token& t) { return t.code && trim(t.text, "`'").starts_with('-'); };
  // A name that is no ordinary word can mean only one thing.
  const auto is_coined = [&](const Token& t) {
    const std::string bare(trim(t.lower, "`()"));
    return (t.code || t.name) && !is_flag(t) && bare.size() >= 4 && !look_up(bare).known;
  };
  const auto coined = std::ranges::count_if(tokens, is_coined);
  // An ordinary word in capitals is a keyword or a placeholder.
  const auto proper = std::ranges::count_if(tokens, [](const Token& t) {
    return t.name && !(t.text.size() > 3 && t.word->known && std::ranges::all_of(t.text, is_upper));
  });
  const bool is_named = proper + coined > 0;
  const bool names_title = names(terms, title_.terms);
  const bool names_section = names(terms, section_.terms);
  const bool is_bare_flag = !is_named && std::ranges::any_of(tokens, is_flag);

  // A document about one product or command is understood to be about it throughout.
  if (title_scope_ && title_scope_->is_name && !shares(terms, title_.terms) && proper == 0) {
    return scoped(question, *title_scope_, 0);
  }
  // In a manual, the product's name and words such as `default` turn up on every page.
  const bool has_common_code = std::ranges::any_of(
      tokens, [&](const Token& t) { return t.code && !is_coined(t) && !is_subject(t.text); });
  if (is_bare_flag || (has_common_code && !names_title && !names_section)) return std::nullopt;
  const bool is_adrift = technical_ && !shares(terms, all_headings_) &&
                         !question.starts_with("what is ") && coined == 0;
  if (is_adrift) return std::nullopt;
  if (!particular_.empty() && !is_named) {
    if (terms.size() < 2 || !(names_title || names_section || terms.size() >= 3))
      return std::nullopt;
    return scoped(question, {(technical_ ? "with " : "for ") + particular_, true}, 0.1);
  }
  const int anchors = (names_title ? 1 : 0) + (names_section ? 1 : 0) + (is_named ? 1 : 0) +
                      (proper + coined >= 2 || (coined > 0 && has_code(tokens)) ||
                               (proper > 0 && question.starts_with("when "))
                           ? 1
                           : 0);
  const bool is_whole_subject =
      (is_subject(terms) &&
       terms.size() >= (is_named || (names_title && question.starts_with("what")) ? 1 : 2)) ||
      (proper > 0 && proper >= std::ssize(terms));
  if (is_whole_subject || (anchors >= 1 && static_cast<int>(terms.size()) + anchors >= 4)) {
    return Asked{capitalised(question) + "?", anchors >= 2 || is_whole_subject ? 0 : 0.15};
  }
  // In a handful of pages, there is little else that a question could mean.
  if (is_small_corpus_ && !technical_ && terms.size() >= (names_section ? 1 : 2))
    return Asked{capitalised(question) + "?", 0.15};
  if (!names_section && section_scope_ &&
      (names_title || section_scope_->is_name || shares(section_.terms, title_.terms))) {
    return scoped(question, *section_scope_, 0.15);
  }
  if (!names_title && title_scope_ && (names_section || section_.terms.empty()))
    return scoped(question, *title_scope_, 0.15);
  return std::nullopt;
}

std::optional<Asked> Setting::scoped(const std::string& question, const Scope& scope,
                                     double doubt) {
  if (contains(question, ", ")) return std::nullopt;  // Two intros in a row read badly.
  return Asked{capitalised(scope.words) + ", " + question + "?", doubt + 0.05};
}

}  // namespace goldsmith::generator::english
