#pragma once

#include <map>
#include <set>
#include <span>
#include <vector>

#include "generator/builtin/draft.h"
#include "generator/engine.h"

namespace goldsmith::generator {

// The drafts of every kind that some passages give. Facts that ask the same question are weighed
// against each other first: they agree, or conflict, or make the question ambiguous.
class Pool {
 public:
  Pool(const Job& job, std::span<const PassageId> passages);

  // In the order of their passages.
  [[nodiscard]] const Drafts& drafts() const { return drafts_; }
  // Facts elsewhere that give the same answer.
  [[nodiscard]] std::vector<const Fact*> echoes_of(const Fact* fact) const;

 private:
  void weigh(const std::vector<const Fact*>& same_question, const Corpus& corpus);

  std::vector<std::vector<Fact>> facts_;
  std::vector<const Fact*> settled_;
  std::map<const Fact*, std::vector<const Fact*>> echoes_;
  std::set<std::pair<const char*, const char*>> disputes_;
  Drafts drafts_;
};

}  // namespace goldsmith::generator
