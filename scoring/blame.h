#pragma once

#include "schema/document_names.h"
#include "scoring/graders/grade.h"
#include "scoring/results.h"

// One row's way through the stages. The first stage to fail it has the blame.
namespace goldsmith::scoring {

// The parts that a run has for some row, and so should have for each.
struct Recorded {
  bool retrieval = false;
  bool answers = false;
};

// Of its answer, and of its replays.
struct Grades {
  Grade own;
  Grade from_retrieved;
  Grade from_gold;
};

// Retrieval and assembly. Returns how many retrieved chunks could be judged.
std::size_t score_supply(const Row& row, const Result& result, const DocumentNames& documents,
                         const Grading& grading, RowScore& score);

void add_generation(const Result& result, Grades& grades, RowScore& score);

// Fails each of these stages, or a crash would raise the averages.
void score_absence(const Row& row, Recorded lacking, const Grading& grading,
                   const std::string& reason, RowScore& score);

}  // namespace goldsmith::scoring
