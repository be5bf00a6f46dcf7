#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "dataset/slice.h"
#include "schema/json.h"

// One file for each format, or family of them, under formats/. formats.cpp lists them.
namespace goldsmith::dataset {

struct ExportRequest {
  const Slice& slice;
  bool is_holdout = false;
  bool as_lines = false;  // For tools that load both a JSON array and JSON Lines.
  std::string name;       // The dataset's name in the other tool.
  std::uint64_t seed = 0;
};

struct Exported {
  std::string file;
  Files folder;              // Instead, for a format of several files.
  std::size_t left_out = 0;  // Rows that the format has no place for.
};

struct ExportFormat {
  std::string_view name;
  Exported (*write)(const ExportRequest&);
  std::string_view carries;   // The fields that it keeps; "*" for all.
  std::string_view left_out;  // Which rows it cannot hold.
  bool is_folder = false;
  bool is_run_on_live_index = false;
};

// Throws InputError, listing the formats.
const ExportFormat& export_format(const std::string& name);

// What the user should know that the format loses of these rows.
std::vector<std::string> losses_in(const ExportFormat& format, const std::vector<Row>& rows,
                                   const Exported& exported);

Exported write_jsonl(const ExportRequest& request);
Exported write_csv(const ExportRequest& request);
Exported write_ragas(const ExportRequest& request);
Exported write_deepeval(const ExportRequest& request);
Exported write_promptfoo(const ExportRequest& request);
Exported write_braintrust(const ExportRequest& request);
Exported write_langfuse(const ExportRequest& request);
Exported write_langsmith(const ExportRequest& request);
Exported write_beir(const ExportRequest& request);
Exported write_trec(const ExportRequest& request);
Exported write_huggingface(const ExportRequest& request);
Exported write_chat(const ExportRequest& request);
Exported write_triplets(const ExportRequest& request);
Exported write_fixtures(const ExportRequest& request);
Exported write_overlay(const ExportRequest& request);

}  // namespace goldsmith::dataset
