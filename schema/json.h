#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "schema/document.h"
#include "schema/row.h"
#include "schema/run.h"

// The stored JSON of the value types. Parsers throw InputError, naming `path` and the place.
namespace goldsmith {

using Json = nlohmann::ordered_json;

void to_json(Json& json, const Row& row);

std::string to_json_line(const Row& row);
Row parse_row(std::string_view json);

// The names of the stored fields in which two rows differ.
std::vector<std::string> differing_fields(const Row& a, const Row& b);

// An indented array, because git merges edits to different rows of one without conflict.
std::string to_rows_file(std::span<const Row> rows);
std::vector<Row> parse_rows_file(std::string_view path, std::string_view content);

std::string to_sources_file(std::span<const DocumentInfo* const> documents);
std::vector<DocumentInfo> parse_sources_file(std::string_view path, std::string_view content);

std::string to_run_file(const Run& run);

// The parser's complaint without the library's own prefix.
std::string_view json_error_text(const std::exception& error);

}  // namespace goldsmith
