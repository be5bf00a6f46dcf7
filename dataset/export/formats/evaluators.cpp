// Ragas and DeepEval.
#include <nlohmann/json.hpp>

#include "dataset/export/writing.h"

namespace goldsmith::dataset {
namespace {

// Neither tool takes earlier turns beside single questions, so they go before the question.
std::string with_history(const Row& row) {
  std::string text;
  for (const Turn& turn : row.history) text += turn.role + ": " + turn.content + "\n";
  return text.empty() ? row.question : text + "user: " + row.question;
}

}  // namespace

Exported write_ragas(const ExportRequest& request) {
  return each_row(request.slice.rows, [](const Row& row) {
    Json json{{"user_input", with_history(row)}, {"reference_contexts", contexts_of(row)}};
    if (!reference_of(row).empty()) json["reference"] = reference_of(row);
    for (const Evidence& place : row.evidence) {
      if (!place.doc.empty()) json["reference_context_ids"].push_back(place.doc);
    }
    json["synthesizer_name"] = name_of(row.kind);
    return json_line(json);
  });
}

Exported write_deepeval(const ExportRequest& request) {
  return array_or_lines(request, [](const Row& row) {
    const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
    Json metadata = metadata_with_row(row);
    if (!row.history.empty()) metadata["goldsmith"]["question"] = row.question;
    return Json{{"input", with_history(row)},
                {"expected_output", or_null(reference_of(row))},
                {"context", contexts_of(row)},
                {"name", row.id},
                {"source_file", or_null(row.evidence.empty() ? "" : row.evidence[0].doc)},
                {"additional_metadata", std::move(metadata)}};
  });
}

}  // namespace goldsmith::dataset
