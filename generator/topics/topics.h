#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "generator/corpus/corpus.h"

namespace goldsmith::generator {

struct Topics {
  std::vector<std::string> names;
  std::vector<std::uint32_t> of_passage;
  std::size_t stored = 0;  // So many of the first names are in the dataset already.

  [[nodiscard]] const std::string& name_of(PassageId id) const { return names[of_passage[id]]; }
};

// Gives every passage a topic. Documents that already have topics keep them, so names stay stable
// as a corpus grows. Other passages join one of those that they resemble, or form new ones.
Topics find_topics(const Corpus& corpus);

// The form in which a document's topics are stored.
std::vector<TopicRun> topic_runs(const Corpus& corpus, const Topics& topics, std::size_t document);

}  // namespace goldsmith::generator
