#include "dataset/import/columns.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "dataset/edit/values.h"
#include "dataset/import/fields.h"

namespace goldsmith::dataset {
namespace {

struct Column {
  std::string_view field;
  std::string_view names;  // The first that a record has is taken.
};

// `contexts`, `doc` and `answerable` are not fields of a row, but fill some.
constexpr std::array kColumns{
    Column{"question",
           "question user_input query input questions user_question user_query test_question "
           "question_text query_text prompt q frage pregunta"},
    Column{"answer",
           "ground_truth ground_truths ground_truth_answer reference_answer expected_answer "
           "expected_output expected_response gold_answer golden_answer correct_answer "
           "ideal_answer answer reference expected ideal answers target a antwort respuesta "
           "réponse response output"},
    Column{"evidence",
           "evidence quote quotes evidence_quote supporting_quote supporting_text excerpt"},
    Column{"contexts",
           "reference_contexts reference_context ground_truth_context ground_truth_contexts "
           "contexts context passages passage"},
    Column{"doc",
           "doc document documents docs doc_id doc_ids document_id source_doc source_document "
           "source_file corpus_id reference_context_ids"},
    Column{"id", "id row_id question_id query_id qid case_id test_id uuid"},
    Column{"history", "history conversation_history chat_history"},
    Column{"kind", "kind"},
    Column{"expect", "expect"},
    Column{"answerable", "answerable is_answerable"},
    Column{"assertions", "assertions must_contain"},
    Column{"topic", "topic"},
    Column{"language", "language lang"},
    Column{"tags", "tags tag"},
    Column{"holdout", "holdout hold_out held_out is_holdout"},
    Column{"must_pass", "must_pass"},
    Column{"status", "status"},
    Column{"parent", "parent parent_id"},
    Column{"metadata", "metadata additional_metadata"},
};

bool is_field(std::string_view name) {
  return is_row_field(name) || std::ranges::count(kColumns, name, &Column::field) > 0;
}

}  // namespace

Columns::Columns(const std::vector<std::string>& mappings) {
  for (const std::string& list : mappings) {
    const bool is_several = std::ranges::count(list, '=') > 1;
    for (const std::string_view mapping :
         is_several ? split(list, ',') : std::vector<std::string_view>{list}) {
      const std::size_t equals = std::min(mapping.find('='), mapping.size());
      std::string_view field = trim(mapping.substr(0, equals));
      std::string_view column = trim(mapping.substr(std::min(equals + 1, mapping.size())));
      if (!is_field(snake_case(field))) std::swap(field, column);
      if (equals == mapping.size() || !is_field(snake_case(field)))
        throw InputError(
            "--map {}: write FIELD=COLUMN, with a field such as question, answer, evidence, "
            "contexts or doc",
            mapping);
      mapped_[snake_case(field)] = column;
    }
  }
}

bool Columns::names_a_question(std::string_view column) const {
  const auto mapped = mapped_.find("question");
  return mapped != mapped_.end()
             ? snake_case(column) == snake_case(mapped->second)
             : one_of(snake_case(column), kColumns[0].names) ||
                   one_of(snake_case(column), "inputs input_question input_query");
}

void Columns::require_mapped_in(const Json& record) const {
  std::vector<std::string> names;
  for (const auto& entry : record.items()) names.push_back(entry.key());
  for (const auto& [field, column] : mapped_) {
    const auto is_it = [&](const std::string& name) {
      return snake_case(name) == snake_case(column) || column.starts_with(name + ".");
    };
    if (!column.empty() && !names.empty() && std::ranges::none_of(names, is_it))
      throw InputError("--map {}={}: the columns are: {}", field, column, join(names, ", "));
  }
}

Json Columns::take_mapped(Json& record) const {
  Json fields = Json::object();
  for (const auto& [field, column] : mapped_) {
    Json& value = fields[field];
    if (column.empty()) continue;
    const auto entries = record.items();
    const auto named = std::find_if(entries.begin(), entries.end(), [&](auto& entry) {
      return snake_case(entry.key()) == snake_case(column);
    });
    if (named != entries.end()) {
      value = std::move(named.value());
      record.erase(std::string(named.key()));
      continue;
    }
    value = record;
    for (const std::string_view step : split(column, '.')) {
      const Json outer = unwrapped(value);
      value = outer.is_object() ? outer.value(step, Json()) : Json();
    }
  }
  return fields;
}

GivenRow Columns::row_of(Json record, Json mapped, const DocumentNames& documents) const {
  Json fields = std::move(mapped);
  std::map<std::string, std::string, std::less<>> keys;
  for (const auto& entry : record.items()) {
    if (!is_blank(entry.value())) keys.emplace(snake_case(entry.key()), entry.key());
  }
  const auto take = [&](std::string_view field, std::string_view name) {
    const auto key = keys.find(name);
    if (key == keys.end() || fields.contains(field)) return;
    fields[field] = std::exchange(record[key->second], Json());
  };
  for (const auto& [field, names] : kColumns) {
    // An empty column of reference answers does not make the application's own the reference.
    const auto is_there = [&](std::string_view name) {
      const auto entries = record.items();
      return field == "answer" && std::any_of(entries.begin(), entries.end(), [&](auto& entry) {
               return snake_case(entry.key()) == name;
             });
    };
    for (const std::string_view name : split(names, ' ')) {
      take(field, name);
      if (fields.contains(field) || is_there(name)) break;
    }
  }
  // Only a row of our own means by "note" or "overlap" what we do.
  const bool is_ours =
      keys.contains("fingerprint") || unwrapped(member(record, "provenance")).contains("source");
  for (const auto& [name, key] : keys) {
    if (is_row_field(name) && !record[key].is_null() &&
        (is_ours || one_of(name, "also_answered_by distractors planted")))
      take(name, name);
  }
  Json rest = Json::object();
  for (auto& entry : record.items()) {
    if (!is_blank(entry.value())) rest[entry.key()] = std::move(entry.value());
  }
  return row_from(std::move(fields), std::move(rest), documents);
}

}  // namespace goldsmith::dataset
