#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "generator/engine.h"
#include "generator/model/plan.h"

namespace goldsmith::generator {

// Deals the wanted kinds out over the least covered passages. No passage gets a second order before
// every other has had one.
class Planner {
 public:
  explicit Planner(const Job& job);

  using Needs = std::map<Kind, std::size_t>;
  // Orders for a little more than is needed, since some drafts fail and another wave is another
  // round of a batch. Empty when there is nothing to order from.
  Wave plan(const Needs& needs);

  // Takes note of a wave that an earlier command planned.
  void replay(const Wave& wave);
  void note_question(PassageId passage, const std::string& question) {
    asked_[passage].push_back(question);
  }

 private:
  Order order_from_passage(Needs& slots);
  std::optional<Order> order_from_parent(Needs& slots);
  void fill(Order& order, Needs& slots) const;
  PassageId take_passage(Kind kind);
  std::optional<PassageId> take_partner(PassageId passage);
  [[nodiscard]] bool suits(const Order& order, Kind kind) const;

  const Job& job_;
  std::vector<PassageId> lap_;
  std::deque<PassageId> unused_;
  std::size_t next_parent_ = 0;
  std::map<PassageId, std::vector<std::string>> asked_;
};

}  // namespace goldsmith::generator
