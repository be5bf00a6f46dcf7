#pragma once

#include <functional>
#include <string>
#include <vector>

#include "dataset/export/formats.h"

// What the formats have in common.
namespace goldsmith::dataset {

// Joins what `text_of` makes of each row, on several threads. An empty text leaves the row out.
Exported each_row(const std::vector<Row>& rows,
                  const std::function<std::string(const Row&)>& text_of);

// In ASCII, since some loaders open files in the system's encoding.
std::string json_line(const Json& json);

// One record a row: in a JSON array, unless the request is for lines.
Exported array_or_lines(const ExportRequest& request,
                        const std::function<Json(const Row&)>& record_of);

// The row's answer, or a refusal for a row that expects one and gives none.
std::string reference_of(const Row& row);

// The quotes of its evidence, and its planted passage.
std::vector<std::string> contexts_of(const Row& row);

Json turns_of(const Row& row);

// For a tool's free-form metadata: the user's own, and under "goldsmith" what an import needs to
// make the same row again.
Json metadata_with_row(const Row& row);

}  // namespace goldsmith::dataset
