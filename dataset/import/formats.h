#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "base/files.h"
#include "base/reporter.h"
#include "dataset/corpus/locator.h"
#include "dataset/import/columns.h"
#include "text/records.h"

// One file for each tool under formats/. formats.cpp lists them.
namespace goldsmith::dataset {

// The rows of one file, each made when it is asked for, on any thread.
struct Batch {
  std::string format;
  std::size_t size = 0;
  std::function<GivenRow(std::size_t, const DocumentNames&)> row;  // Throws InputError.
  std::function<std::string(std::size_t)> place_of;
  std::function<void(std::size_t)> forget_before = [](std::size_t) {};
  std::vector<Document> documents;  // The passages that came with it.
  std::string hash;                 // Of its content.
};

struct ReadRequest {
  std::string format;  // Empty to recognise it.
  std::string encoding;
  std::string queries;  // The file with the questions of TREC judgements.
  const Columns& columns;
  const Locator& stored;
  Reporter& reporter;
};

Batch read_batch(const fs::path& path, const ReadRequest& request);

// A tool that saves one record a row.
struct Dialect {
  std::string_view name;
  bool (*recognises)(const Json& record);
  // Flattens a record into columns of the usual names.
  void (*reshape)(Json& record);
};

extern const Dialect kRagas;
extern const Dialect kDeepEval;
extern const Dialect kGiskard;
extern const Dialect kLlamaIndex;
extern const Dialect kBraintrust;
extern const Dialect kLangfuse;
extern const Dialect kLangSmith;

// For the dialects: takes a member out of a record; null if it has none.
Json take_out(Json& record, std::string_view names);
// Spreads the fields that our own export put under "goldsmith" in a record's metadata.
void restore_own_fields(Json& record, Json metadata);

// Of JSON, CSV or a workbook.
std::shared_ptr<text::Records> records_in(const fs::path& path, const std::string& encoding,
                                          const text::Records::HeaderTest& is_header);

Batch read_squad(const text::Records& articles, const fs::path& path, const ReadRequest& request);
Batch read_beir(const fs::path& folder, const ReadRequest& request);
bool is_qrels(std::string_view text);
Batch read_trec(const fs::path& path, const std::string& text, const ReadRequest& request);

}  // namespace goldsmith::dataset
