#pragma once

#include <cstdint>
#include <vector>

#include "generator/engine.h"

namespace goldsmith::generator {

// Sections that nobody asks about, or whose statements hold for one example or one release only.
bool is_back_matter(const Corpus& corpus, PassageId passage);

// Keeps count of the rows on each topic, document and passage, to put the least covered first.
// A topic or a document is due rows by the square root of its size, so small ones are not drowned.
class Spread {
 public:
  explicit Spread(const Job& job);

  // The job's sources, taking turns among topics and, within each, among documents.
  [[nodiscard]] std::vector<PassageId> order() const;

  // 0 for a passage whose topic and document have no rows; about 2 once both have had their due.
  [[nodiscard]] double crowding(PassageId passage) const;
  void add(PassageId passage);

 private:
  struct Load {
    double rows = 0;
    double due = 0;
  };

  const Job& job_;
  std::vector<Load> topics_;
  std::vector<Load> documents_;
  std::vector<std::uint32_t> passages_;
};

}  // namespace goldsmith::generator
