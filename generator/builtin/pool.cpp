#include "generator/builtin/pool.h"

#include <algorithm>
#include <array>

#include "base/parallel.h"
#include "base/strings.h"
#include "generator/builtin/drafting.h"
#include "generator/builtin/rivals.h"
#include "generator/labels.h"

namespace goldsmith::generator {
namespace {

constexpr std::array kEvolutions{evolve_comparisons, evolve_false_premises, evolve_multi_hops,
                                 evolve_noisy,       evolve_paraphrases,    evolve_planted};

// A real disagreement is worth more than any planted one.
constexpr double kQualityOfAConflict = 10;

}  // namespace

Pool::Pool(const Job& job, std::span<const PassageId> passages) : facts_(2 * passages.size()) {
  job.reporter.begin("Drafting", passages.size());
  parallel_for(passages.size(), [&](std::size_t i) {
    facts_[i] = draft(job.corpus, passages[i]);
    for (const Fact& fact : facts_[i]) {
      std::ranges::move(restatements(fact, job.corpus),
                        std::back_inserter(facts_[passages.size() + i]));
    }
    job.reporter.step();
  });

  StringMap<std::size_t> numbers;
  std::vector<std::vector<const Fact*>> by_question;
  for (const std::vector<Fact>& facts : facts_) {
    for (const Fact& fact : facts) {
      const auto [entry, is_new] =
          numbers.try_emplace(ascii_lower(fact.question), by_question.size());
      if (is_new) by_question.emplace_back();
      by_question[entry->second].push_back(&fact);
    }
  }
  for (const auto& same_question : by_question) weigh(same_question, job.corpus);
  for (const auto evolve : kEvolutions) evolve({job.corpus, settled_, job.seed}, drafts_);
}

void Pool::weigh(const std::vector<const Fact*>& same_question, const Corpus& corpus) {
  const Fact* fact = same_question[0];
  const auto others = std::span(same_question).subspan(1);
  if (fact->absence ||
      std::ranges::all_of(others, [&](const Fact* other) { return agree(*fact, *other); })) {
    drafts_.push_back({fact->kind, fact->question, fact->answer, fact, nullptr, {}, fact->quality});
    if (fact->absence) return;
    settled_.push_back(fact);
    if (!others.empty()) echoes_[fact].assign(others.begin(), others.end());
    return;
  }
  const auto rival = std::ranges::find_if(
      others, [&](const Fact* other) { return conflict(*fact, *other, corpus); });
  if (rival == others.end()) return;
  // Each side may word the question its own way, but it is one disagreement.
  if (!disputes_.insert(std::minmax({fact->quotes[0].data(), (*rival)->quotes[0].data()})).second &&
      fact->attribute.empty())
    return;
  const bool is_cell = !fact->attribute.empty();
  drafts_.push_back({.kind = Kind::contradictory,
                     .question = fact->question,
                     .answer = disagreement(is_cell ? fact->answer : fact->quotes[0],
                                            is_cell ? (*rival)->answer : (*rival)->quotes[0],
                                            corpus.language_of(fact->passage)),
                     .fact = fact,
                     .second = *rival,
                     .quality = kQualityOfAConflict});
}

std::vector<const Fact*> Pool::echoes_of(const Fact* fact) const {
  const auto found = echoes_.find(fact);
  return found == echoes_.end() ? std::vector<const Fact*>{} : found->second;
}

}  // namespace goldsmith::generator
