// For testing a generator apart from the user's index, or with the planted passages added to it.
#include <nlohmann/json.hpp>

#include "base/hash.h"
#include "dataset/export/fixtures.h"
#include "dataset/export/writing.h"

namespace goldsmith::dataset {

Exported write_fixtures(const ExportRequest& request) {
  const Passages passages(request.slice);
  return each_row(request.slice.rows, [&](const Row& row) {
    std::string lines;
    for (const Fixture& fixture : fixtures_of(row, passages, request.seed)) {
      Json json{{"id", row.id},
                {"fixture", fixture.name},
                {"kind", name_of(row.kind)},
                {"question", row.question}};
      if (!row.history.empty()) json["history"] = turns_of(row);
      json.update({{"contexts", fixture.contexts},
                   {"expect", name_of(fixture.expect)},
                   {"answer", fixture.answer}});
      if (fixture.expect == row.expect && !row.assertions.empty())
        json["assertions"] = Json(row)["assertions"];
      lines += json_line(json);
    }
    return lines;
  });
}

Exported write_overlay(const ExportRequest& request) {
  Exported exported;
  for (const Row& row : request.slice.rows) {
    exported.left_out += row.planted ? 0 : 1;
    // Named by its text, since an imported id need not be a safe file name.
    if (row.planted)
      exported.folder["planted-" + sha256(row.planted->text).substr(0, 12) + ".md"] =
          row.planted->text + "\n";
  }
  return exported;
}

}  // namespace goldsmith::dataset
