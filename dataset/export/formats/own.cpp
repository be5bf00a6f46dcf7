// Whole rows, which import reads back as they were.
#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "dataset/edit/values.h"
#include "dataset/export/writing.h"
#include "text/table.h"

namespace goldsmith::dataset {

Exported write_jsonl(const ExportRequest& request) {
  return each_row(request.slice.rows, [](const Row& row) { return to_json_line(row) += '\n'; });
}

Exported write_csv(const ExportRequest& request) {
  const std::vector<std::string_view> names = split(
      "id kind question expect answer evidence topic language tags holdout must_pass status "
      "history assertions "
      "also_answered_by distractors planted seen_by_tuning note suggestions parent checks overlap "
      "search_rank "
      "metadata fingerprint provenance failed_answer reviewer",
      ' ');
  Exported exported = each_row(request.slice.rows, [&](const Row& row) {
    const Json json(row);
    text::Cells cells;
    for (const std::string_view name : names) cells.push_back(as_text(member(json, name)));
    return text::to_csv_line(cells);
  });
  // Without the byte-order mark, Excel takes UTF-8 for the system's code page.
  const bool is_ascii =
      std::ranges::all_of(exported.file, [](unsigned char c) { return c < 0x80; });
  exported.file.insert(
      0, (is_ascii ? "" : "\xEF\xBB\xBF") + text::to_csv_line({names.begin(), names.end()}));
  return exported;
}

}  // namespace goldsmith::dataset
