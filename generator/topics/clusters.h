#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "generator/corpus/corpus.h"

// Spherical k-means over the passages' most telling terms.
namespace goldsmith::generator {

struct Weight {
  text::Term term;
  float value;
};
using Vector = std::vector<Weight>;  // Of length one, sorted by term.

// A passage's vector leans towards its document's, since authors have already grouped their text.
std::vector<Vector> passage_vectors(const Corpus& corpus);

Vector centroid(const std::vector<Vector>& vectors, std::span<const PassageId> members);
float similarity(const Vector& a, const Vector& b);

// Finds the nearest of some centroids.
class Centroids {
 public:
  explicit Centroids(const std::vector<Vector>& centroids);

  struct Nearest {
    std::size_t centroid = 0;
    float similarity = 0;
  };
  [[nodiscard]] std::vector<float> similarities(const Vector& vector) const;
  [[nodiscard]] Nearest nearest(const Vector& vector) const;

 private:
  std::size_t count_;
  std::unordered_map<text::Term, std::vector<std::pair<std::uint32_t, float>>> by_term_;
};

// At most `count` groups, none empty. The same input always gives the same groups.
std::vector<std::vector<PassageId>> cluster(const std::vector<Vector>& vectors,
                                            const std::vector<PassageId>& members,
                                            std::size_t count);

}  // namespace goldsmith::generator
