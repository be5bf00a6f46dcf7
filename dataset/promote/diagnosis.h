#pragma once

#include <functional>

#include "schema/document_names.h"
#include "scoring/graders/grade.h"
#include "traces/feedback.h"

// Whether a trace failed, and where.
namespace goldsmith::dataset {

// With this much of a question in one passage, the corpus is taken to answer it,
inline constexpr double kAnswers = 0.75;
// and with less than this, not to.
inline constexpr double kBearsOn = 0.4;

// Such as "negative feedback" or "grader: faithfulness"; none if it did not fail. `is_answerable`
// is asked only about a refusal.
std::vector<std::string> reasons_of(const traces::Trace& trace, const scoring::Grade& grade,
                                    const std::vector<traces::Condition>& conditions,
                                    const std::function<bool()>& is_answerable);

// A stage of `score`; "corpus" if nothing there bears on the question; empty if too little was
// recorded. `places` are those where the answer most likely is.
std::string stage_at_fault(const traces::Trace& trace, const std::vector<Evidence>& places,
                           bool has_corpus, const DocumentNames& documents);

}  // namespace goldsmith::dataset
