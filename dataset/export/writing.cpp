#include "dataset/export/writing.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/parallel.h"
#include "base/strings.h"

namespace goldsmith::dataset {

Exported each_row(const std::vector<Row>& rows,
                  const std::function<std::string(const Row&)>& text_of) {
  Exported all;
  each_in_order(
      rows.size(), [&](std::size_t i) { return text_of(rows[i]); },
      [&](std::size_t i, const std::string& text) {
        // Towards the likely size, for fewer copies. The bound allows for one outsize early row.
        if (const std::size_t size = all.file.size() + text.size(); size > all.file.capacity())
          all.file.reserve(size * std::min<std::size_t>(16, 1 + (rows.size() / (i + 1))));
        all.file += text;
        all.left_out += text.empty() ? 1 : 0;
      });
  return all;
}

std::string json_line(const Json& json) { return json.dump(-1, ' ', true) + "\n"; }

Exported array_or_lines(const ExportRequest& request,
                        const std::function<Json(const Row&)>& record_of) {
  Exported exported =
      each_row(request.slice.rows, [&](const Row& row) { return json_line(record_of(row)); });
  if (!request.as_lines)
    exported.file = "[\n" + replace_all(trim(exported.file), "\n", ",\n") + "\n]\n";
  return exported;
}

std::string reference_of(const Row& row) {
  return row.answer.empty() && row.expect == Expect::refuse
             ? "The documents do not answer this question."
             : row.answer;
}

std::vector<std::string> contexts_of(const Row& row) {
  std::vector<std::string> contexts;
  for (const Evidence& place : row.evidence) {
    if (!place.quote.empty()) contexts.push_back(place.quote);
  }
  if (row.planted) contexts.push_back(row.planted->text);
  return contexts;
}

Json turns_of(const Row& row) {
  Json turns = Json::array();
  for (const Turn& turn : row.history)
    turns.push_back({{"role", turn.role}, {"content", turn.content}});
  return turns;
}

Json metadata_with_row(const Row& row) {
  Json own(row);
  own.erase("question");
  if (reference_of(row) == row.answer) own.erase("answer");
  Json metadata =
      own.contains("metadata") && own["metadata"].is_object() ? own["metadata"] : Json::object();
  metadata.emplace("kind", name_of(row.kind));
  metadata.emplace("topic", row.topic);
  metadata["goldsmith"] = std::move(own);
  return metadata;
}

}  // namespace goldsmith::dataset
