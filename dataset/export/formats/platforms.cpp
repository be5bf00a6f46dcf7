// Dataset items of Braintrust, Langfuse and LangSmith, as their upload calls take them.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/hash.h"
#include "dataset/export/writing.h"

namespace goldsmith::dataset {
namespace {

Json input_map(const Row& row) {
  Json input{{"question", row.question}};
  if (!row.history.empty()) input["history"] = turns_of(row);
  return input;
}

Json input_of(const Row& row) { return row.history.empty() ? Json(row.question) : input_map(row); }

// Version 8 of RFC 9562, which is how a UUID is derived from a name with SHA-256.
std::string uuid_of(const std::string& name) {
  const std::string hex = sha256(name);
  return fmt::format("{}-{}-8{}-a{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(13, 3),
                     hex.substr(17, 3), hex.substr(20, 12));
}

}  // namespace

Exported write_braintrust(const ExportRequest& request) {
  return each_row(request.slice.rows, [](const Row& row) {
    return json_line({{"id", row.id},
                      {"input", input_of(row)},
                      {"expected", reference_of(row)},
                      {"metadata", metadata_with_row(row)},
                      {"tags", row.tags}});
  });
}

// The ids of these two must be unique beyond one dataset, so they include its name.
Exported write_langfuse(const ExportRequest& request) {
  constexpr std::size_t kLongestId = 255;
  return each_row(request.slice.rows, [&](const Row& row) {
    const std::string id = request.name + "-" + row.id;
    return json_line({{"datasetName", request.name},
                      {"id", id.size() <= kLongestId ? id : uuid_of(id)},
                      {"input", input_of(row)},
                      {"expectedOutput", reference_of(row)},
                      {"metadata", metadata_with_row(row)}});
  });
}

Exported write_langsmith(const ExportRequest& request) {
  return each_row(request.slice.rows, [&](const Row& row) {
    return json_line({{"id", uuid_of(request.name + "-" + row.id)},
                      {"inputs", input_map(row)},
                      {"outputs", {{"answer", reference_of(row)}, {"contexts", contexts_of(row)}}},
                      {"metadata", metadata_with_row(row)},
                      {"split", row.holdout ? "holdout" : "tuning"}});
  });
}

}  // namespace goldsmith::dataset
