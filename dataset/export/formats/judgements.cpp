// BEIR and TREC, which judge whole documents.
#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "base/hash.h"
#include "dataset/export/writing.h"
#include "schema/document_names.h"

namespace goldsmith::dataset {
namespace {

using Grades = std::map<std::string, int>;

// Empty unless some document is relevant. `doc_of` may return "" to pass a place over.
template <typename DocOf>
Grades grades_of(const Row& row, DocOf doc_of) {
  Grades grades;
  for (const auto* places : {&row.evidence, &row.also_answered_by}) {
    for (const Evidence& place : *places) {
      if (const std::string doc = doc_of(place); !doc.empty())
        grades[doc] = std::max(grades[doc], place.grade.value_or(1));
    }
    if (grades.empty()) return grades;
  }
  for (const Evidence& place : row.distractors) {
    if (place.grade && !place.doc.empty()) grades.emplace(place.doc, *place.grade);
  }
  return grades;
}

}  // namespace

Exported write_trec(const ExportRequest& request) {
  return each_row(request.slice.rows, [](const Row& row) {
    std::string lines;
    for (const auto& [doc, grade] : grades_of(row, [](const Evidence& place) { return place.doc; }))
      lines += fmt::format("{} 0 {} {}\n", percent_encoded(row.id), percent_encoded(doc), grade);
    return lines;
  });
}

Exported write_beir(const ExportRequest& request) {
  std::map<std::string, std::string> corpus;
  for (Document& document : request.slice.edition.documents())
    corpus[document.info.id] = std::move(document.text);
  std::set<std::string> stored;
  for (const auto& entry : corpus) stored.insert(entry.first);
  // A quote whose document is not stored becomes a document itself.
  const auto doc_of = [&](const Evidence& place) {
    if (stored.contains(place.doc) || place.quote.empty()) return place.doc;
    return corpus.try_emplace("quote-" + sha256(place.quote).substr(0, 16), place.quote)
        .first->first;
  };
  Exported exported;
  std::string& queries = exported.folder["queries.jsonl"];
  // The loader skips the first line, and looks for the split "test" unless it is told another.
  std::string& qrels = exported.folder["qrels/test.tsv"] = "query-id\tcorpus-id\tscore\n";
  for (const Row& row : request.slice.rows) {
    const Grades grades = grades_of(row, doc_of);
    exported.left_out += grades.empty() ? 1 : 0;
    if (!grades.empty())
      queries += json_line({{"_id", percent_encoded(row.id)}, {"text", row.question}});
    for (const auto& [doc, grade] : grades)
      qrels += fmt::format("{}\t{}\t{}\n", percent_encoded(row.id), percent_encoded(doc), grade);
  }
  std::string& lines = exported.folder["corpus.jsonl"];
  for (const auto& [id, text] : corpus)
    lines += json_line({{"_id", percent_encoded(id)}, {"title", ""}, {"text", text}});
  return exported;
}

}  // namespace goldsmith::dataset
