#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "dataset/edition.h"

namespace goldsmith::dataset {

struct Count {
  std::string name;
  std::size_t rows = 0;
  std::size_t passages = 0;  // For topics and documents.
};

// Drafts and approved rows of both sides, except in `statuses`, which counts every row. Topics and
// documents come most covered first, and include those with no row.
struct Coverage {
  std::size_t rows = 0;
  std::vector<Count> topics;
  std::vector<Count> documents;
  std::vector<Count> kinds;
  std::vector<Count> sides;
  std::vector<Count> statuses;
};

inline constexpr const char* kNoTopic = "(no topic)";

class CoverageTally {
 public:
  // Of no rows yet.
  explicit CoverageTally(const std::vector<DocumentInfo>& documents = {});

  void add(const Row& row, std::size_t times = 1);
  void move_to_holdout() {
    --coverage_.sides[0].rows;
    ++coverage_.sides[1].rows;
  }
  void forget_documents() { documents_.clear(); }
  [[nodiscard]] Coverage result() const;

 private:
  Coverage coverage_;
  std::map<std::string, Count> topics_;
  std::map<std::string, Count> documents_;
};

Coverage coverage_of(const Edition& edition);

}  // namespace goldsmith::dataset
