// Hosted platforms' dataset items, whose input and output may be any JSON, and LlamaIndex's
// examples.
#include <nlohmann/json.hpp>

#include "dataset/edit/values.h"
#include "dataset/import/formats.h"
#include "llm/provider.h"

namespace goldsmith::dataset {
namespace {

// OpenAI's messages, with or without parts, and LangChain's.
Json as_message(const Json& turn) {
  const Json& nested = member(turn, "data kwargs");
  const Json& content = member(nested.is_null() ? turn : nested, "content");
  return {{"role", member(turn, "role type")},
          {"content", content.is_array() ? Json(llm::text_of_content(content)) : content}};
}

// Puts the payload's text under `field`, and its other members beside it.
void spread(Json payload, const char* field, std::string_view names, Json& record) {
  Json inner = unwrapped(payload);
  if (inner.is_object() && inner.contains("messages") && member(inner, names).is_null())
    inner = Json(inner["messages"]);
  if (inner.is_array() && !inner.empty() && inner.back().is_object() &&
      !as_message(inner.back())["content"].is_null()) {
    for (Json& turn : inner) turn = as_message(turn);
    record[field] = inner.back()["content"];
    inner.erase(inner.size() - 1);
    std::erase_if(inner.get_ref<Json::array_t&>(),
                  [](const Json& turn) { return member(turn, "role") == "system"; });
    if (!inner.empty() && std::string_view(field) == "question")
      record["history"] = std::move(inner);
  } else if (inner.is_object() && !member(inner, "data kwargs").is_null()) {
    record[field] = as_message(inner)["content"];
  } else if (inner.is_object()) {
    record[field] = take_out(inner, inner.size() == 1 && inner.front().is_string()
                                        ? std::string(inner.begin().key())
                                        : names);
    if (record[field].is_object())
      record[field] = Json(as_message(record[field])["content"].is_null()
                               ? record[field]
                               : as_message(record[field])["content"]);
    for (auto& other : inner.items()) record.emplace(other.key(), std::move(other.value()));
  } else {
    record[field] = std::move(payload);
  }
}

void reshape_item(Json& record) {
  // LangSmith's CSV has a column for each key of a payload.
  for (const std::string side : {"input", "output"}) {
    const Json columns = record;
    for (const auto& column : columns.items()) {
      if (!column.key().starts_with(side + "_")) continue;
      record[side + "s"][column.key().substr(side.size() + 1)] = column.value();
      record.erase(column.key());
    }
  }
  spread(take_out(record, "input inputs"), "question",
         "question query input user_input prompt text", record);
  spread(take_out(record, "expected expectedOutput expected_output outputs output"), "answer",
         "answer expected_answer reference ground_truth output expected response content text",
         record);
  const bool is_archived = member(record, "status") == "ARCHIVED";
  if (one_of(as_text(member(record, "status")), "ACTIVE ARCHIVED")) record.erase("status");
  Json metadata = unwrapped(take_out(record, "metadata"));
  if (!record.contains("split")) record["split"] = member(metadata, "dataset_split split");
  restore_own_fields(record, std::move(metadata));
  if (is_archived) record["status"] = "retired";
}

bool is_langsmith(const Json& record) {
  return record.contains("inputs") || record.contains("input_question") ||
         record.contains("input_query");
}

bool is_langfuse(const Json& record) {
  const bool has_its_mark = record.contains("datasetName") || record.contains("datasetId") ||
                            record.contains("sourceTraceId");
  return record.contains("input") &&
         (has_its_mark ||
          ((record.contains("expectedOutput") || record.contains("expected_output")) &&
           (record.contains("metadata") || unwrapped(record["input"]).is_structured())));
}

bool is_braintrust(const Json& record) {
  return record.contains("input") && !record.contains("question") &&
         (record.contains("expected") || unwrapped(record["input"]).is_structured());
}

bool is_llamaindex(const Json& record) {
  return record.contains("query") && record.contains("reference_contexts");
}

}  // namespace

const Dialect kLangSmith{"langsmith", is_langsmith, reshape_item};
const Dialect kLangfuse{"langfuse", is_langfuse, reshape_item};
const Dialect kBraintrust{"braintrust", is_braintrust, reshape_item};
// Its columns have the usual names already.
const Dialect kLlamaIndex{"llamaindex", is_llamaindex, [](Json& /*record*/) {}};

}  // namespace goldsmith::dataset
