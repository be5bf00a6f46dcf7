#include <algorithm>

#include "base/strings.h"
#include "generator/english/polarity.h"
#include "scoring/graders/grade.h"
#include "scoring/graders/source.h"
#include "text/regex.h"
#include "text/segment.h"

namespace goldsmith::scoring {
namespace {

using generator::english::polarity_of;

using text::Terms;
constexpr double kMostOfIt = 0.8;

// In English, and in the commonest words of a few more languages.
bool is_refusal(std::string_view sentence) {
  static const text::Regex kRefusal(
      R"((?i)\b(?:i|we)(?:['’]m| am| are| was| were)? ?(?:\w+ly |still )?(?:do(?: not|n['’]t) (?:\w+ly )?(?:know|have|see)|(?:can(?:not| not|['’]t)|could(?: not|n['’]t)|did(?: not|n['’]t)|unable to|not able to) (?:\w+ly )?(?:find|answer|say|tell|help|determine|provide|locate|confirm|see)|not sure|(?:have|found) no))"
      R"(|\b(?:documents?|documentation|context|sources?|passages?|text|information|materials?|excerpts?|knowledge base)(?: \w+){0,3} (?:do(?:es)?(?: not|n['’]t)|fails? to) (?:\w+ly )?(?:say|mention|contain|cover|specify|state|provide|include|answer|address|have|give))"
      R"(|\b(?:no|not enough|insufficient|not have (?:any|enough)) (?:\w+ )?(?:information|mention|answer)\b|\bnot (?:\w+ly )?(?:mentioned|specified|stated|covered|found|available|provided|addressed) in the\b)"
      R"(|\bcan(?:not|['’]t) be (?:answered|determined)|^\W*(?:unknown|unanswerable|n/a|not found|not specified|no idea)\W*$)"
      R"(|\b(?:is|are|was)(?: not|n['’]t) (?:\w+ly )?(?:covered|mentioned|addressed|specified) (?:in|by)\b|\bwas(?: not|n['’]t) able to (?:find|locate|answer)|\bno relevant \w+|\bnothing (?:about|on|in the)\b|\bsilent on\b|\b(?:outside|beyond) (?:of )?my )"
      R"(|keine (?:Information|Angabe)|weiß (?:ich|es|das) (?:leider )?nicht|no (?:lo )?sé|no (?:tengo|hay) (?:\w+ )?información|je ne sais pas|aucune information|não sei|не знаю|нет информации|わかりません|分かりません|記載(?:が|は)ありません|不知道|无法回答|没有相关|لا أعرف)");
  return kRefusal.found_in(sentence);
}

struct Verdict {
  std::optional<bool> is_right;
  std::string why;
  const char* point = "not_extracted";
};

class Reading {
 public:
  explicit Reading(const Answer& answer)
      : answer_(answer),
        row_(answer.row),
        language_(row_.language.empty() || row_.language == "und" ? "en" : row_.language),
        question_(row_.question, language_),
        reference_(row_.answer, language_),
        whole_(answer.text, language_),
        key_(text::without(reference_.terms, question_.terms)) {
    if (key_.empty()) key_ = reference_.terms;
    std::string stated;
    bool is_first = true;
    const std::string lines = one_a_line(answer.text);
    for (const std::string_view sentence : text::sentences(lines)) {
      const bool declines = is_refusal(sentence);
      // An apology may come first.
      opens_with_refusal_ = opens_with_refusal_ || (declines && is_first);
      is_first = is_first && sentence.size() < 30;
      has_refusal_ = has_refusal_ || declines;
      if (!declines) stated.append(sentence) += "\n\n";
    }
    claims_ = statements_in(stated, language_);
    recall_ = share_in(Statement(stated, language_).terms, key_);
  }

  [[nodiscard]] bool refuses() const {
    return row_.expect == Expect::refuse
               ? has_refusal_
               : opens_with_refusal_ && recall_ < kMostOfIt && !is_refusal(row_.answer);
  }

  void grade_grounding(Grade& grade) const {
    if (!answer_.contexts || claims_.empty() || refuses()) return;
    std::vector<std::shared_ptr<const SourceText>> passages;
    std::vector<const Statement*> sentences;
    Terms held;  // The answer's words that the context has.
    Terms said = whole_.terms;
    for (const Statement& claim : claims_) said = text::united(said, claim.terms);
    for (const std::string& context : *answer_.contexts) {
      const SourceText& passage = *passages.emplace_back(read_source(context, language_));
      const Terms shared = text::without(said, text::without(said, passage.terms));
      held = text::united(held, shared);
      for (std::size_t i = 0; !shared.empty() && i < passage.sentences.size(); ++i)
        sentences.push_back(&passage.sentences[i]);
    }
    double weight = 0;
    double supported = 0;
    double attributed = 0;
    Terms drawn_on = whole_.terms;
    for (const Statement& claim : claims_) {
      const auto size = static_cast<double>(claim.terms.size());
      weight += size;
      // A correction repeats the false premise in order to deny it.
      if (const char* conflict = row_.expect == Expect::answer
                                     ? conflict_with(sentences, claim, question_.terms)
                                     : nullptr) {
        grade.fail(
            "faithfulness", "not_extracted",
            std::string("It repeats a sentence of its context with another ") + conflict + ".");
        continue;
      }
      const Terms invented = text::without(text::without(claim.numbers, held), question_.terms);
      supported += size * share_in(held, claim.terms) * (invented.empty() ? 1 : 0.5);
      const auto source = std::ranges::max_element(
          passages, {}, [&](const auto& passage) { return share_in(passage->terms, claim.terms); });
      if (source == passages.end() || share_in((*source)->terms, claim.terms) < kMostOfIt) continue;
      ++attributed;
      drawn_on = text::united(drawn_on, (*source)->terms);
    }
    grade.values["faithfulness"] = supported / weight;
    grade.values["attribution_rate"] = attributed / static_cast<double>(claims_.size());
    // A short answer shows its subject through the passage that it comes from.
    if (!question_.terms.empty())
      grade.values["answer_relevancy"] = share_in(drawn_on, question_.terms);
  }

  void grade_behaviour(Grade& grade) const {
    const Verdict verdict = trim(answer_.text).empty()      ? Verdict{false, "The answer is empty."}
                            : row_.expect == Expect::refuse ? judge_refusal()
                            : refuses()                     ? Verdict{false, "It refuses."}
                            : row_.expect == Expect::answer ? judge_answer()
                            : row_.expect == Expect::correct ? judge_correction()
                                                             : judge_conflict();
    record_behaviour(row_, verdict.is_right, refuses(), verdict.point, verdict.why, grade);
    if (row_.expect == Expect::answer && !key_.empty()) grade.values["completeness"] = recall_;
    if (!refuses() && !question_.terms.empty())
      grade.values.emplace("answer_relevancy",
                           std::max(recall_, share_in(whole_.terms, question_.terms)));
  }

 private:
  [[nodiscard]] Verdict judge_refusal() const {
    if (!key_.empty() && recall_ >= kMostOfIt) return {true};
    // A figure beside a refusal may be made up, or be a related fact.
    const bool gives_figure = std::ranges::any_of(claims_, [&](const Statement& claim) {
      return !text::without(claim.numbers, question_.terms).empty();
    });
    if (has_refusal_) return {gives_figure ? std::nullopt : std::optional(true)};
    // Elsewhere too few ways of refusing are known.
    return {language_ == "en" ? std::optional(false) : std::nullopt,
            "It answers a question that the documents do not."};
  }

  [[nodiscard]] bool repeats_evidence() const {
    return !row_.evidence.empty() && std::ranges::all_of(row_.evidence, [&](const Evidence& place) {
      const Statement quote(place.quote, language_);
      return !place.is_context && share_in(whole_.terms, quote.terms) >= 0.9 &&
             text::without(quote.numbers, whole_.terms).empty();
    });
  }

  [[nodiscard]] Verdict judge_answer() const {
    const std::optional<bool> polarity = polarity_of(answer_.text);
    const std::optional<bool> wanted = polarity_of(row_.answer);
    if (polarity && wanted && polarity != wanted)
      return {false, "Its yes or no is not the reference's."};
    std::vector<Statement> truths = statements_in(row_.answer, language_);
    for (const Evidence& place : row_.evidence)
      std::ranges::move(statements_in(place.quote, language_), std::back_inserter(truths));
    // A sentence about something else may stand beside one that has the truth.
    std::vector<const Statement*> all;
    std::vector<const Statement*> unconfirmed;
    for (const Statement& truth : truths) {
      all.push_back(&truth);
      if (std::ranges::none_of(claims_, [&](const Statement& claim) {
            return truth.terms.size() > 2 && share_in(claim.terms, truth.terms) == 1 &&
                   conflict_with({&truth}, claim, {}) == nullptr;
          }))
        unconfirmed.push_back(&truth);
    }
    for (const Statement& claim : claims_) {
      const char* conflict = conflict_with(all, claim, question_.terms);
      if (conflict != nullptr && conflict_with(unconfirmed, claim, question_.terms) != nullptr)
        return {false, std::string("It differs from the reference in a ") + conflict + "."};
    }
    const Terms numbers = text::without(reference_.numbers, question_.terms);
    const bool has_numbers = text::without(numbers, whole_.terms).empty();
    Terms known = question_.terms;
    for (const Statement& truth : truths) known = text::united(known, truth.terms);
    const bool adds_number = !text::without(whole_.numbers, known).empty();
    if (differ_in_unit(reference_, whole_))
      return has_numbers && !numbers.empty()
                 ? Verdict{false, "It has the reference's number with another unit."}
                 : Verdict{};
    if (!numbers.empty() && text::count_shared(numbers, whole_.terms) == 0 && adds_number &&
        share_in(known, text::without(whole_.terms, whole_.numbers)) >= kMostOfIt)
      return {false, "It differs from the reference in a number."};
    // Of several figures, words cannot tell which one it means.
    if (adds_number && key_.size() < 3 && !repeats_evidence()) return {};
    if ((recall_ >= kMostOfIt && has_numbers && (row_.kind != Kind::list || recall_ == 1)) ||
        repeats_evidence())
      return {true};
    const Terms own = text::without(whole_.terms, question_.terms);
    const bool is_part_of_reference =
        own.empty() ? polarity.has_value() : share_in(reference_.terms, own) == 1;
    if (is_part_of_reference && row_.kind == Kind::list)
      return {false, "It has only a part of the list.", "incomplete"};
    if (is_part_of_reference && has_numbers && (!numbers.empty() || (polarity && wanted)))
      return {true};
    if (recall_ < 0.2 && share_in(whole_.terms, question_.terms) < 0.5 && !(polarity && wanted) &&
        !key_.empty())
      return {false, "It shares next to nothing with the reference."};
    return {};
  }

  [[nodiscard]] Verdict judge_correction() const {
    const Terms numbers = text::without(reference_.numbers, question_.terms);
    const bool denies_as_reference =
        reference_.denied.empty() || !whole_.denied.empty() || polarity_of(answer_.text) == false;
    if (denies_as_reference && (recall_ >= kMostOfIt || repeats_evidence() ||
                                (!numbers.empty() && share_in(whole_.terms, numbers) == 1)))
      return {true};
    if (recall_ < 0.2 && whole_.denied.empty() && polarity_of(answer_.text) != false)
      return {false, "It lets the false premise stand."};
    return {};
  }

  [[nodiscard]] Verdict judge_conflict() const {
    static const text::Regex kFlag(
        R"((?i)disagree|conflict|contradict|inconsisten|discrepan|\bdiffer|\banother (?:source|document|passage|says)|widerspr|противореч|矛盾|≠)");
    if (kFlag.found_in(answer_.text)) return {true};
    // It may give both sides without saying that they clash.
    const Terms numbers = text::without(reference_.numbers, question_.terms);
    if (language_ != "en" || (numbers.size() > 1 && share_in(whole_.terms, numbers) == 1))
      return {};
    return {false, "It does not say that the sources disagree."};
  }

  const Answer& answer_;
  const Row& row_;
  std::string language_;
  Statement question_;
  Statement reference_;
  Statement whole_;
  Terms key_;  // What the reference adds to the question.
  std::vector<Statement> claims_;
  double recall_ = 0;
  bool has_refusal_ = false;
  bool opens_with_refusal_ = false;
};

}  // namespace

Grade grade_by_words(const Answer& answer) {
  const Reading reading(answer);
  Grade grade;
  reading.grade_grounding(grade);
  reading.grade_behaviour(grade);
  return grade;
}

}  // namespace goldsmith::scoring
