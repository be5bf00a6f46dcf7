#include "text/nearest.h"

#include <hnswlib/hnswlib.h>

#include "base/parallel.h"

namespace goldsmith::text {

std::vector<Neighbour> nearest(std::span<const std::vector<float>> items,
                               std::span<const std::vector<float>> queries) {
  constexpr std::size_t kCandidates = 100;
  hnswlib::InnerProductSpace space(items[0].size());
  hnswlib::HierarchicalNSW<float> index(&space, items.size());
  // On one thread, so that the graph is always the same.
  for (std::size_t i = 0; i < items.size(); ++i) index.addPoint(items[i].data(), i);
  index.setEf(kCandidates);
  std::vector<Neighbour> found(queries.size());
  parallel_for(queries.size(), [&](std::size_t i) {
    const auto [distance, item] = index.searchKnn(queries[i].data(), 1).top();
    found[i] = {item, 1.0 - distance};
  });
  return found;
}

}  // namespace goldsmith::text
