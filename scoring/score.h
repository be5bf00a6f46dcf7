#pragma once

#include <span>
#include <vector>

#include "schema/document_names.h"
#include "scoring/graders/judge.h"
#include "scoring/results.h"
#include "scoring/scores.h"

namespace goldsmith::scoring {

// `results` has an entry for each case, which is null where there is none. `judge` is null for the
// lexical graders. Throws InputError if no retrieved document can be matched to any known one.
Scores score(std::span<const Case> cases, std::span<const Result* const> results,
             const DocumentNames& documents, const Grading& grading, Judge* judge);

}  // namespace goldsmith::scoring
