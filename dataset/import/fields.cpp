#include "dataset/import/fields.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "dataset/edit/values.h"
#include "text/regex.h"

namespace goldsmith::dataset {
namespace {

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
  static const text::Regex kHeldSide("^(?:test(?:_set|_split|_data)?$|h[eo]ld_?out(?:_|$))");
  static const text::Regex kTuningSide(
      "^(?:train(?:ing)?|tun(?:e|ing)|dev|val(?:idation)?)(?:_set|_split|_data)?$");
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
    for (const bool is_held : {true, false}) {
      for (const Json& split : as_list(entry.value(), ",")) {
        if ((is_held ? kHeldSide : kTuningSide).found_in(snake_case(as_text(split))))
          fill("holdout", is_held);
      }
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

// Values that other tools keep inside another one.
void take_nested(Json& rest, Json& fields) {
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
}

}  // namespace

GivenRow row_from(Json fields, Json rest, const DocumentNames& documents) {
  take_nested(rest, fields);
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
