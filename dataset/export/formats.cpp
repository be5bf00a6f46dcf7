#include "dataset/export/formats.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"

namespace goldsmith::dataset {
namespace {

constexpr std::string_view kWithoutEvidence = "without evidence";

constexpr std::array kFormats{
    ExportFormat{"jsonl", write_jsonl, "*"},
    ExportFormat{"csv", write_csv, "*"},
    ExportFormat{"ragas", write_ragas, "kind answer evidence history", "", false, true},
    ExportFormat{"deepeval", write_deepeval, "*", "", false, true},
    ExportFormat{"promptfoo", write_promptfoo,
                 "id kind answer evidence history assertions topic tags must_pass", "", false,
                 true},
    ExportFormat{"braintrust", write_braintrust, "*", "", false, true},
    ExportFormat{"langfuse", write_langfuse, "*", "", false, true},
    ExportFormat{"langsmith", write_langsmith, "*", "", false, true},
    ExportFormat{"beir", write_beir, "id evidence", kWithoutEvidence, true},
    ExportFormat{"trec", write_trec, "id evidence", "without a document as evidence"},
    ExportFormat{"huggingface", write_huggingface,
                 "id kind answer evidence spans history assertions topic tags must_pass metadata",
                 "", true},
    ExportFormat{"chat", write_chat, "answer evidence history", "without an answer"},
    ExportFormat{
        "triplets", write_triplets, "evidence",
        "without a quote as evidence, with earlier turns, or with no hard negative in the corpus"},
    ExportFormat{"fixtures", write_fixtures, "id kind answer evidence history assertions",
                 "with no text to put in a context"},
    ExportFormat{"overlay", write_overlay, "*", "without a planted passage", true},
};

struct Field {
  const char* name;
  bool (*is_in)(const Row&);
};

constexpr std::array kFields{
    Field{"id", [](const Row&) { return true; }},
    Field{"kind", [](const Row& row) { return row.kind != Kind::unspecified; }},
    Field{"history", [](const Row& row) { return !row.history.empty(); }},
    Field{"answer", [](const Row& row) { return !row.answer.empty(); }},
    Field{"spans",
          [](const Row& row) { return !row.evidence.empty() && row.evidence[0].span.has_value(); }},
    Field{"assertions", [](const Row& row) { return !row.assertions.empty(); }},
    Field{"topic", [](const Row& row) { return !row.topic.empty(); }},
    Field{"tags", [](const Row& row) { return !row.tags.empty(); }},
    Field{"must_pass", [](const Row& row) { return row.must_pass; }},
    Field{"metadata", [](const Row& row) { return !row.metadata.empty(); }},
    Field{"provenance", [](const Row&) { return true; }},
};

}  // namespace

const ExportFormat& export_format(const std::string& name) {
  const std::string plain = ascii_lower(name);
  const std::string known = plain == "hf" ? "huggingface" : plain == "qrels" ? "trec" : plain;
  const auto* found = std::ranges::find(kFormats, known, &ExportFormat::name);
  if (found != kFormats.end()) return *found;
  std::vector<std::string> names;
  names.reserve(kFormats.size());
  for (const ExportFormat& format : kFormats) names.emplace_back(format.name);
  throw InputError("--format: '{}' is not one of: {}", name, join(names, ", "));
}

std::vector<std::string> losses_in(const ExportFormat& format, const std::vector<Row>& rows,
                                   const Exported& exported) {
  std::vector<std::string> lost;
  for (const Field& field : kFields) {
    if (format.carries != "*" && !one_of(field.name, format.carries) &&
        std::ranges::any_of(rows, field.is_in))
      lost.emplace_back(field.name);
  }
  std::vector<std::string> notes;
  if (!lost.empty())
    notes.push_back(fmt::format("The {} format cannot carry: {}.", format.name, join(lost, ", ")));
  if (exported.left_out > 0)
    notes.push_back(
        fmt::format("Left out {} {}.", counted(exported.left_out, "row"), format.left_out));
  const auto planted = static_cast<std::size_t>(
      std::ranges::count_if(rows, [](const Row& row) { return row.planted.has_value(); }));
  if (planted > 0 && format.is_run_on_live_index) {
    notes.push_back(
        fmt::format("For {}, your index lacks the planted passage. Add it from --format overlay, "
                    "or leave such rows out with --where \"json ->> 'planted' IS NULL\".",
                    counted(planted, "row")));
  }
  return notes;
}

}  // namespace goldsmith::dataset
