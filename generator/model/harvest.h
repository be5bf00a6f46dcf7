#pragma once

#include <deque>
#include <functional>

#include "generator/engine.h"
#include "generator/model/candidate.h"
#include "generator/model/planner.h"
#include "llm/usage.h"

namespace goldsmith::generator {

// What one drafting call gave.
struct Family {
  Order order;
  bool is_drafted = false;
  std::vector<Candidate> candidates;
};

// Chooses among the rows that have passed, to fill the mix of kinds, and admits them.
class Harvest {
 public:
  Harvest(const Job& job, const Plan& plan, std::deque<Family>& families, Planner& planner,
          llm::Usage& usage);

  [[nodiscard]] std::size_t made() const { return made_; }
  [[nodiscard]] std::size_t missing() const { return rows_ - made_; }
  [[nodiscard]] Outcome& outcome() { return outcome_; }

  // Whether spare rows may stand in for what is missing, which saves a wave.
  [[nodiscard]] bool has_fair_mix() const;
  void take_wanted();
  void take_fillers();
  // Records why rows were rejected, and why kinds fell short.
  void account(const std::string& why_short);

 private:
  void take_each(const std::function<bool(const Row&)>& test);
  void take(Candidate& candidate, Family& family);

  const Job& job_;
  std::deque<Family>& families_;
  Planner& planner_;
  llm::Usage& usage_;
  Outcome outcome_;
  std::size_t rows_;  // To be made by this command.
  std::size_t made_ = 0;
};

}  // namespace goldsmith::generator
