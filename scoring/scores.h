#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "schema/names.h"

namespace goldsmith::scoring {

enum class Stage : std::uint8_t { retrieval, assembly, generation };
enum class Blame : std::uint8_t { none, retrieval, ranking, assembly, generation };

}  // namespace goldsmith::scoring

template <>
inline constexpr std::array goldsmith::kNames<goldsmith::scoring::Stage>{"retrieval", "assembly",
                                                                         "generation"};
template <>
inline constexpr std::array goldsmith::kNames<goldsmith::scoring::Blame>{
    "none", "retrieval", "ranking", "assembly", "generation"};

namespace goldsmith::scoring {

// Every metric runs from 0 to 1.
struct Metric {
  Stage stage;
  std::string name;
  bool is_estimate = false;  // From words alone.
  bool lower_is_better = false;
};

// A grader in plain language, from goldsmith.toml.
struct Rubric {
  std::string name;
  std::string text;
};

// All that decides what a score means. Two runs compare only if theirs are equal.
struct Grading {
  std::vector<std::size_t> cuts{5};  // The first one decides blame.
  int min_grade = 1;
  std::string judge;  // The model's label; empty for the lexical graders.
  std::vector<Rubric> rubrics;
  bool with_fixtures = false;
};

// In the order of the reports.
std::vector<Metric> metrics_of(const Grading& grading);

using Values = std::map<std::string, double>;

struct RowScore {
  std::string id;
  std::string fixture;
  std::string version;  // A hash of the row's question and labels.
  bool holdout = false;
  bool must_pass = false;
  bool is_live_extra = false;
  std::vector<std::pair<std::string, std::string>> classes;  // Such as {"kind", "list"}.

  Values values;
  std::set<std::string> undecided;
  Blame blame = Blame::none;
  std::set<std::string> failed;  // The metrics that fail it, or "result" if it has none.
  std::string failure_point;
  std::string replay;  // The stage that a replay points to.
  std::string reason;  // It may quote the row or the answer.
};

struct Scores {
  Grading grading;
  std::string graders;  // `grading` and the graders' own version, as text.
  std::string commit;
  std::string release;  // NAME@HASH.
  std::map<std::string, std::string> pins;
  std::vector<RowScore> rows;
  std::size_t missing = 0;
  std::size_t failed_judgements = 0;
  std::size_t not_applicable = 0;  // Planted rows, without fixtures.
  std::size_t outdated = 0;        // Released rows that the corpus no longer bears out.
};

}  // namespace goldsmith::scoring
