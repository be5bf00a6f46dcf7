#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "dataset/evaluation/cases.h"
#include "llm/connection.h"
#include "scoring/reports/report.h"

namespace goldsmith::dataset {

struct ScoreOptions {
  Selection selection;
  std::vector<std::size_t> cuts;  // Those that the gate names are added, and 5 if there is none.
  int min_grade = 1;
  std::string encoding = "UTF-8";
  std::map<std::string, std::string> pins;
  llm::Access judge;
};

// A results file, joined to the rows and scored.
struct Evaluation {
  scoring::Rules rules;
  Cases cases;
  std::vector<scoring::Result> results;
  std::vector<const scoring::Result*> joined;
  scoring::Scores scores;
  std::size_t requests_written = 0;  // To the batch file. The scores are not final until it is 0.
};

// Throws InputError for an id that is repeated, or that the dataset does not have.
Evaluation evaluate(const Dataset& dataset, const fs::path& results, const ScoreOptions& options,
                    Reporter& reporter);

// A saved score's name, the JSON of `score`, or a results file, which is then scored alike.
scoring::Scores baseline_of(const Dataset& dataset, const std::string& name,
                            const ScoreOptions& options, Reporter& reporter);

// Both throw InputError for a name that is taken or unfit. The second returns the commit's id.
void require_new_score_name(const Dataset& dataset, const std::string& name);
std::string save_scores(Dataset& dataset, const std::string& name, const scoring::Report& report);

// How many saved scores each release has.
std::map<std::string, std::size_t> times_scored(const Dataset& dataset);

}  // namespace goldsmith::dataset
