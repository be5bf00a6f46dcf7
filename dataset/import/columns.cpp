#include "dataset/import/columns.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "dataset/edit/values.h"
#include "text/regex.h"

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

// Other tools' names for kinds. Empty for one that has no match here.
std::string kind_named(const std::string& name) {
  if (std::ranges::count(kNames<Kind>, name) > 0) return name;
  if (one_of(name, "simple factoid fact") || name.starts_with("single_hop_specific"))
    return "factual";
  if (one_of(name, "multi_context multihop") || name.starts_with("multi_hop")) return "multi_hop";
  return one_of(name, "out_of_scope no_answer") ? "unanswerable" : "";
}

// Fills what is still missing from columns whose meaning is less sure. They stay in the metadata.
void take_hints(const Json& rest, Json& fields, const DocumentNames& documents) {
  static const text::Regex kFileName(R"(^\w+://|\.[A-Za-z]\w{1,4}$)");
  const auto fill = [&](const char* field, const Json& value) {
    if (!fields.contains(field) && !is_blank(value)) fields[field] = value;
  };
  for (const auto& entry : rest.items()) {
    const std::string name = snake_case(entry.key());
    const std::string value = as_text(entry.value());
    if (one_of(name, "type question_type evolution_type synthesizer_name category"))
      fill("kind", kind_named(snake_case(value)));
    if (name == "category" && kind_named(snake_case(value)).empty()) fill("topic", value);
    if (one_of(name, "is_impossible unanswerable") && !value.empty())
      fill("answerable", !as_flag(value));
    if (one_of(name, "source file filename file_name path url") &&
        (!documents.resolve(value).empty() || kFileName.found_in(value)))
      fill("doc", value);
    if (!one_of(name, "split splits side set subset partition sheet dataset_split")) continue;
    for (const Json& split : as_list(entry.value(), ",")) {
      if (one_of(snake_case(as_text(split)), "test holdout hold_out held_out"))
        fill("holdout", true);
    }
    for (const Json& split : as_list(entry.value(), ",")) {
      if (one_of(snake_case(as_text(split)), "train training tuning tune dev val validation"))
        fill("holdout", false);
    }
  }
}

// Joins the quotes, the passages and their documents.
Json places_of(const Json& fields, Json& rest) {
  static const text::Regex kFileList(R"(\.[A-Za-z]\w{1,4}, ?\S)");
  Json places = as_places(member(fields, "evidence"));
  const bool has_quotes = !places.empty();
  if (has_quotes && fields.contains("contexts")) rest["contexts"] = fields["contexts"];
  for (Json& passage : as_places(has_quotes ? Json() : member(fields, "contexts")))
    places.emplace_back(std::move(passage))["context"] = true;
  const Json docs = as_list(member(fields, "doc"),
                            kFileList.found_in(as_text(member(fields, "doc"))) ? ",;|\n" : ";|\n");
  if (places.empty()) {
    for (const Json& doc : docs) places.push_back({{"doc", as_text(doc)}});
  } else if (docs.size() == 1 || docs.size() == places.size()) {
    for (std::size_t i = 0; i < places.size(); ++i) {
      if (is_blank(member(places[i], "doc"))) places[i]["doc"] = as_text(docs[i % docs.size()]);
    }
  } else if (!docs.empty()) {
    rest["doc"] = docs;
  }
  return places;
}

Json metadata_of(const Json& own, Json rest) {
  Json metadata = unwrapped(own);
  if (rest.empty()) return metadata;
  if (!metadata.is_object())
    metadata = is_blank(metadata) ? Json::object() : Json{{"metadata", metadata}};
  for (auto& entry : rest.items())
    metadata[metadata.contains(entry.key()) ? entry.key() + " (column)" : entry.key()] =
        std::move(entry.value());
  return metadata;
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
  // Anything else called "references" is a citation, or several answers.
  if (const Json spans = unwrapped(member(rest, "references"));
      spans.is_array() && !spans.empty() && spans[0].is_object() && !fields.contains("evidence")) {
    fields["evidence"] = spans;
    rest.erase("references");
  }
  for (const Json& tag : as_list(member(fields, "tags"), ",;|")) {
    if (snake_case(as_text(tag)) == "holdout" && !fields.contains("holdout"))
      fields["holdout"] = true;
  }
  if (const Json flag = member(unwrapped(member(fields, "metadata")), "holdout");
      flag.is_boolean() && !fields.contains("holdout"))
    fields["holdout"] = flag;
  take_hints(rest, fields, documents);
  // Hugging Face's flat SQuAD, whose unanswerable questions have an empty list.
  if (const Json answers = unwrapped(member(fields, "answer")); answers.contains("answer_start")) {
    fields["answer"] = member(answers, "text");
    if (fields["answer"].is_null()) fields["answerable"] = false;
  }
  if (const Json& question = member(fields, "question"); question.is_structured())
    throw InputError("its question is not a text. Name the text with --map question=PATH.");

  Json row = Json::object();
  for (const auto& entry : fields.items()) {
    if (is_row_field(entry.key()) && !is_blank(entry.value()) &&
        !one_of(entry.key(), "evidence metadata"))
      row[entry.key()] = as_field(entry.key(), entry.value());
  }
  if (const Json& answers = member(fields, "answer");
      answers.is_array() && answers.front().is_string()) {
    row["answer"] = answers.front();
    if (answers.size() > 1) rest["answers"] = answers;
  }
  if (row.contains("kind") && !kind_named(snake_case(as_text(row["kind"]))).empty())
    row["kind"] = kind_named(snake_case(as_text(row["kind"])));
  if (const Json& answerable = member(fields, "answerable");
      !answerable.is_null() && !as_flag(answerable))
    row["kind"] = "unanswerable";
  const bool is_refused =
      member(row, "kind") == "unanswerable" || member(row, "expect") == "refuse";
  if (Json places = places_of(fields, rest); !places.empty())
    row[is_refused && !row.contains("distractors") ? "distractors" : "evidence"] =
        std::move(places);
  row["metadata"] = metadata_of(member(fields, "metadata"), std::move(rest));
  if (!row.contains("question"))
    throw InputError("it has no question. If it does under another name, add --map question=NAME.");
  try {
    return parse_given_row(row.dump());
  } catch (const InputError& error) {
    const std::string_view field = split(error.what(), ':')[0];
    if (!one_of(field, "status kind")) throw;
    throw InputError("{}. If the column means something else, add --map {}=", error.what(), field);
  }
}

}  // namespace goldsmith::dataset
