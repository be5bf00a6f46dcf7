#include <nlohmann/json.hpp>

#include "base/error.h"
#include "dataset/edit/values.h"
#include "dataset/import/formats.h"

namespace goldsmith::dataset {
namespace {

bool recognises(const Json& record) {
  return record.contains("expected_outcome") ||
         (record.contains("input") &&
          (record.contains("expected_output") || record.contains("expectedOutput") ||
           record.contains("actual_output") || record.contains("retrieval_context")));
}

void reshape(Json& record) {
  if (record.contains("scenario") && !record.contains("input"))
    throw InputError("it is a scenario for a simulated conversation, which has no question");
  record["question"] = take_out(record, "input");
  record["answer"] = take_out(record, "expected_output expectedOutput");
  // Its CSV and JSON Lines join a list with bars, which a Markdown table also has.
  const Json contexts = take_out(record, "context");
  record["contexts"] = as_list(
      contexts,
      contains(as_text(contexts), "---|") || contains(as_text(contexts), "--- |") ? "" : "|");
  restore_own_fields(record, take_out(record, "additional_metadata additionalMetadata metadata"));
}

}  // namespace

const Dialect kDeepEval{"deepeval", recognises, reshape};

}  // namespace goldsmith::dataset
