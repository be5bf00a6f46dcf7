#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "generator/model/candidate.h"
#include "generator/model/plan.h"
#include "generator/model/setup.h"

// The second call: answering questions blind, from passages searched across the whole corpus.
namespace goldsmith::generator {

// One request. Its model sees questions and passages, and never a kind, an answer or a citation.
class Check {
 public:
  // Most of a family shares one check. A planted line, or a hop taken away, would colour the other
  // answers, so each of those gets its own.
  static std::vector<Check> all_for(std::vector<Candidate>& family, const Order& order,
                                    const Corpus& corpus);

  [[nodiscard]] llm::Request request(const ModelSetup& setup) const;

  // Passes or rejects each of its candidates.
  void decide(const Json& reply) const;
  void fail(const std::string& reason) const;

  // Drops the searched passages, for a model with a short context. Rows that rest on an absence
  // cannot do without them, and are rejected. False if there is nothing to drop or to ask.
  bool shrink();

 private:
  enum class Test : std::uint8_t { answer, missing_hop };

  Check(Test test, std::vector<Candidate*> candidates, std::vector<PassageId> given,
        const Corpus& corpus);
  void search();
  [[nodiscard]] std::string fault_of(Candidate& candidate, const Json& answer) const;

  Test test_;
  std::vector<Candidate*> candidates_;
  std::vector<PassageId> given_;
  const Corpus* corpus_;
  Sheet sheet_;
};

// The bytes of searched passages that a check of these kinds shows.
std::size_t search_budget(bool tests_absence);

}  // namespace goldsmith::generator
