#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "base/error.h"
#include "base/strings.h"
#include "dataset/export/writing.h"

namespace goldsmith::dataset {
namespace {

// Declared, because a type that is inferred from the first rows can fail on later ones.
constexpr std::string_view kFeatures = R"(dataset_info:
- config_name: questions
  features:
  - {name: id, dtype: string}
  - {name: kind, dtype: string}
  - {name: question, dtype: string}
  - {name: history, list: [{name: role, dtype: string}, {name: content, dtype: string}]}
  - {name: expect, dtype: string}
  - {name: answer, dtype: string}
  - name: evidence
    list:
    - {name: doc, dtype: string}
    - {name: start, dtype: int64}
    - {name: end, dtype: int64}
    - {name: quote, dtype: string}
  - {name: assertions, list: [{name: type, dtype: string}, {name: value, dtype: string}]}
  - {name: planted_text, dtype: string}
  - {name: topic, dtype: string}
  - {name: language, dtype: string}
  - {name: tags, sequence: string}
  - {name: holdout, dtype: bool}
  - {name: must_pass, dtype: bool}
  - {name: status, dtype: string}
  - {name: metadata, dtype: string}
)";

std::string line_of(const Row& row) {
  Json evidence = Json::array();
  for (const Evidence& place : row.evidence) {
    evidence.push_back({{"doc", place.doc},
                        {"start", place.span ? Json(place.span->start) : Json()},
                        {"end", place.span ? Json(place.span->end) : Json()},
                        {"quote", place.quote}});
  }
  return json_line({{"id", row.id},
                    {"kind", name_of(row.kind)},
                    {"question", row.question},
                    {"history", turns_of(row)},
                    {"expect", name_of(row.expect)},
                    {"answer", row.answer},
                    {"evidence", evidence},
                    {"assertions", Json(row).value("assertions", Json::array())},
                    {"planted_text", row.planted ? row.planted->text : ""},
                    {"topic", row.topic},
                    {"language", row.language},
                    {"tags", row.tags},
                    {"holdout", row.holdout},
                    {"must_pass", row.must_pass},
                    {"status", name_of(row.status)},
                    {"metadata", row.metadata}});
}

std::string card_of(const ExportRequest& request, const std::string& split, bool has_corpus) {
  const std::vector<Row>& rows = request.slice.rows;
  std::set<std::string> languages;
  std::map<std::string, std::size_t> counts;
  for (const Row& row : rows) {
    if (!row.language.empty() && row.language != "und") languages.insert(row.language);
    ++counts[fmt::format("kind | {}", name_of(row.kind))];
    ++counts[fmt::format("source | {}", name_of(row.provenance.source))];
    ++counts[fmt::format("status | {}", name_of(row.status))];
  }
  // JSON is YAML too, and its quotes keep the language "no" from becoming false.
  std::string card = fmt::format(
      "---\npretty_name: {}language: {}task_categories: [question-answering]\nconfigs:\n"
      "- config_name: questions\n  default: true\n  data_files:\n  - {{split: {}, path: "
      "data/{}.jsonl}}\n{}{}---\n\n",
      json_line(request.name), json_line(languages), split, split,
      has_corpus ? "- config_name: corpus\n  data_files: corpus.jsonl\n" : "", kFeatures);
  card += fmt::format(
      "# Questions for testing a RAG application\n\n{} from the {}, exported by Goldsmith. Drafts "
      "have not been reviewed.\n\n"
      "`expect` is what the application should do: `answer`, `refuse`, `correct` a false premise, "
      "or `flag_conflict`.\n"
      "`start` and `end` count code points in the document's text. `planted_text` is invented, and "
      "is in no document.\n"
      "The documents keep their own licence; add it above before you publish.\n\n| Field | Value | "
      "Rows |\n|---|---|---|\n",
      counted(rows.size(), "row"),
      request.is_holdout ? "holdout, which is not for tuning" : "tuning side");
  for (const auto& [label, count] : counts) card += fmt::format("| {} | {} |\n", label, count);
  return card;
}

}  // namespace

Exported write_huggingface(const ExportRequest& request) {
  if (request.slice.rows.empty())
    throw InputError("no row matches, and Hugging Face cannot load an empty split");
  const std::string split = request.is_holdout ? "test" : "train";
  Exported exported;
  exported.folder["data/" + split + ".jsonl"] = each_row(request.slice.rows, line_of).file;
  for (const Document& document : request.slice.edition.documents())
    exported.folder["corpus.jsonl"] +=
        json_line({{"doc", document.info.id}, {"text", document.text}});
  exported.folder["README.md"] = card_of(request, split, exported.folder.contains("corpus.jsonl"));
  return exported;
}

}  // namespace goldsmith::dataset
