#include "generator/builtin/engine.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <set>

#include "base/hash.h"
#include "base/strings.h"
#include "generator/builtin/pool.h"
#include "generator/builtin/verification.h"
#include "generator/labels.h"
#include "generator/spread.h"

namespace goldsmith::generator {
namespace {

// Drafting follows the rows asked for, not the corpus: more passages are read only if these fall
// short.
constexpr std::size_t kFewestPassages = 4000;
constexpr std::size_t kPassagesPerRow = 16;
constexpr std::size_t kDraftsCompared = 1500;

struct KindRule {
  Kind kind;
  std::string_view needs;
};
// Scarce kinds choose first.
constexpr std::array kKindRules{
    KindRule{Kind::contradictory, "a single number, date or prohibition to contradict"},
    KindRule{Kind::false_premise, "a single number, date or prohibition to get wrong"},
    KindRule{Kind::multi_hop, "a definition of something that another passage has a fact about"},
    KindRule{Kind::comparison, "two table rows, dated events or definitions of one sort"},
    KindRule{Kind::conditional, "a rule with a stated exception"},
    KindRule{Kind::list, "a list whose lead-in or heading says what it lists"},
    KindRule{Kind::unanswerable,
             "a task or a name about which a usual detail is missing everywhere"},
    KindRule{Kind::paraphrase, "a question whose verb has a safe synonym"},
    KindRule{Kind::factual, "a statement that can be asked about out of its context"},
    KindRule{Kind::noisy, "a question to shorten or mistype"},
};

class Chooser {
 public:
  explicit Chooser(const Job& job)
      : job_(job), spread_(job), outcome_(apportion(job.kinds, job.rows)) {}

  Outcome run() && {
    const std::vector<PassageId> order = spread_.order();
    for (std::size_t read = std::max(kFewestPassages, kPassagesPerRow * job_.rows);; read *= 4) {
      choose_from(Pool(job_, std::span(order).first(std::min(read, order.size()))));
      if (made_ == job_.rows || read >= order.size()) break;
    }
    for (const KindRule& rule : kKindRules) {
      const auto tally = outcome_.find(rule.kind);
      if (tally == outcome_.end() || tally->second.made >= tally->second.wanted) continue;
      tally->second.shortfall = fmt::format("each needs {}, and no more were found", rule.needs);
    }
    return std::move(outcome_);
  }

 private:
  struct Offer {
    const Draft* draft;
    double merit;
    const double* uses_of_form;
  };

  void choose_from(const Pool& pool) {
    job_.reporter.begin("Verifying", job_.rows - made_);
    std::map<Kind, std::vector<Offer>> offers;
    for (const Draft& draft : std::views::reverse(pool.drafts())) {
      const double luck = static_cast<double>(stable_hash(draft.question, job_.seed) % 1000) / 5000;
      offers[draft.kind].push_back(
          {&draft, 4 * draft.quality + luck, &uses_of_form_[form_of(draft)]});
    }
    for (const KindRule& rule : kKindRules) {
      if (!outcome_.contains(rule.kind)) continue;
      const Tally& tally = outcome_[rule.kind];
      while (made_ < job_.rows && tally.made < tally.wanted && take_one(offers[rule.kind], pool)) {
      }
    }
    std::vector<Offer> fillers;
    for (const auto& [kind, spare] : offers) {
      if (is_filler(kind) && job_.kinds.contains(kind))
        std::ranges::copy(spare, std::back_inserter(fillers));
    }
    std::ranges::sort(fillers, std::greater{}, &Offer::draft);
    while (made_ < job_.rows && take_one(fillers, pool)) {
    }
  }

  // Drafts of one form sound alike, so each use of a form makes the next less welcome.
  static std::string form_of(const Draft& draft) {
    const auto cue = draft.fact->absence ? draft.fact->absence->probe : "";
    return fmt::format("{} {} {}", name_of(draft.kind), draft.fact->pattern, cue);
  }

  // The offers of the least covered passages are at the back.
  bool take_one(std::vector<Offer>& offers, const Pool& pool) {
    const double weight = 25 / static_cast<double>(job_.rows + 10);
    while (!offers.empty()) {
      const auto first =
          offers.end() - static_cast<std::ptrdiff_t>(std::min(offers.size(), kDraftsCompared));
      const auto best = std::ranges::min_element(first, offers.end(), {}, [&](const Offer& offer) {
        return (spread_.crowding(offer.draft->fact->passage)) + (weight * *offer.uses_of_form) -
               offer.merit;
      });
      const Draft& draft = *best->draft;
      offers.erase(best);
      if (take(draft, pool)) return true;
    }
    return false;
  }

  bool take(const Draft& draft, const Pool& pool) {
    Row row = row_of(draft, pool);
    if (is_rewording(draft.kind)) {
      // It brings its parent along, unless the parent's kind is not wanted at all.
      const Fact& fact = *draft.fact;
      if (job_.kinds.contains(fact.kind) && !parents_.contains(fact.question) &&
          (made_ + 2 > job_.rows || !take({fact.kind, fact.question, fact.answer, &fact}, pool))) {
        return false;
      }
      if (parents_.contains(fact.question)) row.parent = job_.intake.id_of(fact.question);
    }
    Tally& tally = outcome_[draft.kind];
    if (const std::string fault = fault_of(draft, row); !fault.empty()) {
      ++tally.rejected[fault];
      return false;
    }
    add_labels(row, draft.fact->passage, job_);
    job_.intake.admit(std::move(row), draft.fact->passage);
    spread_.add(draft.fact->passage);
    ++uses_of_form_[form_of(draft)];
    if (draft.kind == draft.fact->kind) parents_.insert(draft.question);
    ++tally.made;
    ++made_;
    job_.reporter.step();
    return true;
  }

  [[nodiscard]] std::string fault_of(const Draft& draft, const Row& row) const {
    const Intake& intake = job_.intake;
    // A conflict's two sides are given, and it is too rare to pass over.
    if (draft.second != nullptr && draft.kind != Kind::contradictory &&
        intake.is_holdout(draft.fact->passage) != intake.is_holdout(draft.second->passage)) {
      return "its passages are on different sides of the holdout";
    }
    if (!intake.would_admit(row)) return std::string(kNotAdmitted);
    const std::string fault = corpus_fault(draft, job_.corpus);
    return fault.empty() ? mechanical_fault(row, job_.corpus) : fault;
  }

  [[nodiscard]] Row row_of(const Draft& draft, const Pool& pool) const {
    Row row{
        .kind = draft.kind,
        .question = draft.question,
        .expect = expectation_of(draft.kind),
        .answer = draft.answer,
        .planted = draft.planted,
        .checks = {"spans"},
        .provenance = {.source = Source::generated, .pattern = std::string(draft.fact->pattern)}};
    const auto cite = [&](const Fact* fact, std::vector<Evidence>& places) {
      for (const auto quote : fact->quotes) {
        Evidence place = job_.corpus.evidence(fact->passage, quote);
        if (std::ranges::count(places, place) + std::ranges::count(row.evidence, place) == 0)
          places.push_back(std::move(place));
      }
    };
    cite(draft.fact, draft.fact->absence ? row.distractors : row.evidence);
    if (draft.second != nullptr) cite(draft.second, row.evidence);
    for (const Fact* echo : pool.echoes_of(draft.fact)) cite(echo, row.also_answered_by);
    if (job_.corpus.language_of(draft.fact->passage) == "en")
      row.checks.emplace_back("stands_alone");
    if (draft.fact->absence) row.checks.emplace_back("absent_from_corpus");
    if (draft.kind == Kind::multi_hop) row.checks.emplace_back("needs_both_hops");
    return row;
  }

  const Job& job_;
  Spread spread_;
  Outcome outcome_;
  std::size_t made_ = 0;
  std::map<std::string, double> uses_of_form_;
  std::set<std::string> parents_;
};

}  // namespace

Outcome run_builtin_engine(const Job& job) { return Chooser(job).run(); }

}  // namespace goldsmith::generator
