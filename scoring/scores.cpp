#include "scoring/scores.h"

#include <fmt/core.h>

namespace goldsmith::scoring {

std::vector<Metric> metrics_of(const Grading& grading) {
  std::vector<Metric> metrics;
  for (const std::size_t cut : grading.cuts) {
    for (const char* name : {"recall", "precision", "hit_rate", "ndcg"})
      metrics.push_back({Stage::retrieval, fmt::format("{}@{}", name, cut)});
  }
  for (const char* name : {"mrr", "map", "context_recall", "context_precision"})
    metrics.push_back({Stage::retrieval, name});
  metrics.insert(metrics.end(), {{Stage::assembly, "evidence_kept"},
                                 {Stage::assembly, "evidence_truncated", false, true},
                                 {Stage::assembly, "context_relevance"},
                                 {Stage::assembly, "duplicates", false, true},
                                 {Stage::assembly, "evidence_position", false, true}});
  for (const std::string name :
       {"faithfulness", "attribution_rate", "answer_relevancy", "correctness", "completeness",
        "refusal", "over_refusal", "premise_corrected", "conflict_flagged"})
    metrics.push_back({Stage::generation, name, grading.judge.empty(), name == "over_refusal"});
  metrics.push_back({Stage::generation, "assertions"});
  for (const Rubric& rubric : grading.rubrics) metrics.push_back({Stage::generation, rubric.name});
  return metrics;
}

}  // namespace goldsmith::scoring
