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

inline constexpr int kDeepestNesting = 100;

// Throws InputError, with the line, for bad JSON or for nesting past the limit.
Json parse_json(std::string_view text);

// The byte after the string that opens at `quote`, or the end of `json` if it never closes.
std::size_t end_of_json_string(std::string_view json, std::size_t quote);

void to_json(Json& json, const Row& row);
void to_json(Json& json, const Evidence& place);

// Throws InputError if some text of the row is not UTF-8.
std::string to_json_line(const Row& row);
Row parse_row(std::string_view json);

// A row from outside, which may leave its side and its provenance to the dataset.
struct GivenRow {
  Row row;
  bool has_side = false;
  bool has_provenance = false;
};
GivenRow parse_given_row(std::string_view json);

// The names of the stored fields in which two rows differ.
std::vector<std::string> differing_fields(const Row& a, const Row& b);

// An indented array, because git merges edits to different rows of one without conflict.
std::string to_rows_file(std::span<const Row> rows);
std::vector<Row> parse_rows_file(std::string_view path, std::string_view content);

std::string to_sources_file(std::span<const DocumentInfo* const> documents);
std::vector<DocumentInfo> parse_sources_file(std::string_view path, std::string_view content);

std::string to_links_file(const std::vector<ConfirmedLink>& links);
std::vector<ConfirmedLink> parse_links_file(std::string_view path, std::string_view content);

std::string to_run_file(const Run& run);
// Only what later commands use: `roots`, `reader` and `absent`.
Run parse_run_file(std::string_view path, std::string_view content);

}  // namespace goldsmith
