#include <nlohmann/json.hpp>

#include "dataset/edit/values.h"
#include "dataset/import/formats.h"
#include "text/regex.h"

namespace goldsmith::dataset {
namespace {

bool recognises(const Json& record) {
  return record.contains("user_input") || record.contains("eval_sample") ||
         (record.contains("question") &&
          (record.contains("ground_truth") || record.contains("ground_truths")));
}

void reshape(Json& record) {
  if (const Json nested = unwrapped(take_out(record, "eval_sample")); nested.is_object())
    record.update(nested);
  // Where there is an application's answer, "contexts" are what it retrieved.
  if (record.contains("answer") && record.contains("contexts"))
    record["retrieved_contexts"] = take_out(record, "contexts");
  record.emplace(record.contains("user_input") ? "reference" : "ground_truth", nullptr);
  const Json truth = member(record, "ground_truth");
  if (truth == "nan" || truth == "The answer to given question is not present in context")
    record["ground_truth"] = nullptr;
  if (record.contains("ground_truths"))
    record["ground_truth"] = as_list(take_out(record, "ground_truths"));
  if (record.contains("question_type")) record["ground_truth"] = unwrapped(record["ground_truth"]);

  if (Json turns = unwrapped(member(record, "user_input"));
      turns.is_array() && !turns.empty() && turns.back().is_object()) {
    while (turns.size() > 1 && member(turns.back(), "type") != "human")
      turns.erase(turns.size() - 1);
    record["user_input"] = member(turns.back(), "content");
    turns.erase(turns.size() - 1);
    record["history"] = std::move(turns);
  }
  static const text::Regex kHop(R"(^<\d+-hop>\s*)");
  if (record.contains("reference_contexts")) {
    for (Json& context : record["reference_contexts"] = as_list(record["reference_contexts"]))
      context = kHop.replace(as_text(context), "");
  }
  if (const Json sources = unwrapped(member(record, "metadata")); sources.is_array()) {
    for (const Json& source : sources) {
      if (const Json& doc = member(source, "source filename"); !doc.is_null())
        record["doc"].push_back(doc);
    }
  }
}

}  // namespace

const Dialect kRagas{"ragas", recognises, reshape};

}  // namespace goldsmith::dataset
