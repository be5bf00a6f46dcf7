#include "schema/json.h"

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"

namespace goldsmith {
namespace {

constexpr int kDeepestNesting = 100;

// Reads an object's fields and insists that none is left over: rewriting a file would drop it.
class Fields {
 public:
  explicit Fields(const Json& object) : object_(object) {
    if (!object.is_object()) throw InputError("expected an object, not {}", object.type_name());
  }

  // Leaves `value` as it is when the field is absent or null.
  template <typename T, typename Convert>
  void read(const char* name, T& value, Convert convert) {
    known_.append(name).push_back(' ');
    const auto field = object_.find(name);
    if (field == object_.end() || field->is_null()) return;
    try {
      value = convert(*field);
    } catch (const std::exception& error) {
      throw InputError("{}: {}", name, json_error_text(error));
    }
  }
  template <typename T>
  void read(const char* name, T& value) {
    read(name, value, [](const Json& field) {
      if constexpr (std::is_enum_v<T>) {
        return parse_name<T>(field.get<std::string>());
      } else {
        return field.get<T>();
      }
    });
  }
  template <typename T>
  void read(const char* name, std::optional<T>& value) {
    read(name, value, [](const Json& field) { return field.get<T>(); });
  }
  template <typename T>
  void read_each(const char* name, std::vector<T>& values, T (*convert)(const Json&)) {
    read(name, values, [convert](const Json& field) {
      if (!field.is_array()) throw InputError("expected an array");
      std::vector<T> converted;
      for (const Json& item : field) converted.push_back(convert(item));
      return converted;
    });
  }

  void finish() const {
    for (const auto& field : object_.items()) {
      if (!one_of(field.key(), known_)) {
        throw InputError("unknown field '{}' (known: {})", field.key(), trim(known_));
      }
    }
  }

 private:
  const Json& object_;
  std::string known_;
};

Json places_json(const std::vector<Evidence>& places) {
  Json array = Json::array();
  for (const Evidence& place : places) {
    Json& json = array.emplace_back(Json::object());
    if (!place.doc.empty()) json["doc"] = place.doc;
    if (place.span) {
      json["start"] = place.span->start;
      json["end"] = place.span->end;
    }
    if (!place.quote.empty()) json["quote"] = place.quote;
    if (place.grade) json["grade"] = *place.grade;
  }
  return array;
}

std::size_t count_from(const Json& json) {
  if (!json.is_number_unsigned()) throw InputError("expected a whole number from 0 up");
  return json.get<std::size_t>();
}

Evidence place_from(const Json& json) {
  Evidence place;
  std::optional<std::size_t> start;
  std::optional<std::size_t> end;
  Fields fields(json);
  fields.read("doc", place.doc);
  fields.read("start", start, count_from);
  fields.read("end", end, count_from);
  fields.read("quote", place.quote);
  fields.read("grade", place.grade);
  fields.finish();
  if (start.has_value() != end.has_value()) throw InputError("give both start and end, or neither");
  if (start && end) place.span = Span{*start, *end};
  return place;
}

Turn turn_from(const Json& json) {
  Turn turn;
  Fields fields(json);
  fields.read("role", turn.role);
  fields.read("content", turn.content);
  fields.finish();
  return turn;
}

Planted planted_from(const Json& json) {
  Planted planted;
  Fields fields(json);
  fields.read("text", planted.text);
  fields.read("quote", planted.quote);
  fields.finish();
  return planted;
}

Provenance provenance_from(const Json& json) {
  Provenance provenance;
  Fields fields(json);
  fields.read("source", provenance.source);
  fields.read("run", provenance.run);
  fields.read("pattern", provenance.pattern);
  fields.finish();
  return provenance;
}

Row row_from(const Json& json) {
  Row row;
  Fields fields(json);
  fields.read("id", row.id);
  fields.read("kind", row.kind);
  fields.read("question", row.question);
  fields.read_each("history", row.history, turn_from);
  row.expect = expectation_of(row.kind);
  fields.read("expect", row.expect);
  fields.read("answer", row.answer);
  fields.read_each("evidence", row.evidence, place_from);
  fields.read_each("also_answered_by", row.also_answered_by, place_from);
  fields.read_each("distractors", row.distractors, place_from);
  fields.read("planted", row.planted, planted_from);
  fields.read("topic", row.topic);
  fields.read("language", row.language);
  fields.read("tags", row.tags);
  fields.read("holdout", row.holdout);
  fields.read("must_pass", row.must_pass);
  fields.read("status", row.status);
  fields.read("parent", row.parent);
  fields.read("checks", row.checks);
  fields.read("overlap", row.overlap);
  fields.read("search_rank", row.search_rank);
  fields.read("metadata", row.metadata, [](const Json& metadata) { return metadata.dump(); });
  fields.read("fingerprint", row.fingerprint);
  fields.read("provenance", row.provenance, provenance_from);
  fields.finish();
  return row;
}

TopicRun topic_run_from(const Json& json) {
  TopicRun run;
  Fields fields(json);
  fields.read("topic", run.topic);
  fields.read("start", run.start, count_from);
  fields.read("passages", run.passages, count_from);
  fields.finish();
  return run;
}

DocumentInfo document_from(const Json& json) {
  DocumentInfo info;
  Fields fields(json);
  fields.read("doc", info.id);
  fields.read("root", info.root);
  fields.read("aliases", info.aliases);
  fields.read_each("topics", info.topics, topic_run_from);
  fields.finish();
  if (!is_valid_doc_id(info.id)) throw InputError("'{}' is not a path below corpus/", info.id);
  return info;
}

// Converts each item as it is parsed, so that a large file is never held as one tree.
template <typename T>
std::vector<T> parse_array_file(std::string_view path, std::string_view content,
                                T (*convert)(const Json&)) {
  std::vector<T> items;
  const auto take_item = [&](int depth, Json::parse_event_t event, const Json& json) {
    using Event = Json::parse_event_t;
    if (depth > kDeepestNesting) throw InputError("nested deeper than {} levels", kDeepestNesting);
    if (depth == 0 && event != Event::array_start && event != Event::array_end) {
      throw InputError("the file must hold one JSON array");
    }
    if (depth != 1 || event == Event::object_start) return true;
    items.push_back(convert(json));
    return false;
  };
  try {
    [[maybe_unused]] const Json emptied = Json::parse(content, take_item);
  } catch (const Json::exception& error) {
    throw InputError("{}: {}", path, json_error_text(error));
  } catch (const InputError& error) {
    throw InputError("{}: item {}: {}", path, items.size() + 1, error.what());
  }
  return items;
}

template <typename Items, typename Convert>
std::string to_array_file(const Items& items, Convert convert) {
  std::string file = "[";
  for (const auto& item : items) {
    file += file.size() == 1 ? "\n  " : ",\n  ";
    file += replace_all(convert(item).dump(2), "\n", "\n  ");
  }
  return file + "\n]\n";
}

}  // namespace

std::string_view json_error_text(const std::exception& error) {
  const std::string_view text = error.what();
  return text.starts_with("[json.") ? text.substr(text.find("] ") + 2) : text;
}

void to_json(Json& json, const Row& row) {
  json["id"] = row.id;
  json["kind"] = name_of(row.kind);
  json["question"] = row.question;
  for (const Turn& turn : row.history) {
    json["history"].push_back({{"role", turn.role}, {"content", turn.content}});
  }
  json["expect"] = name_of(row.expect);
  json["answer"] = row.answer;
  json["evidence"] = places_json(row.evidence);
  if (!row.also_answered_by.empty()) json["also_answered_by"] = places_json(row.also_answered_by);
  if (!row.distractors.empty()) json["distractors"] = places_json(row.distractors);
  if (row.planted) json["planted"] = {{"text", row.planted->text}, {"quote", row.planted->quote}};
  json["topic"] = row.topic;
  json["language"] = row.language;
  json["tags"] = row.tags;
  json["holdout"] = row.holdout;
  json["must_pass"] = row.must_pass;
  json["status"] = name_of(row.status);
  json["parent"] = row.parent.empty() ? Json() : Json(row.parent);
  if (!row.checks.empty()) json["checks"] = row.checks;
  if (row.overlap) json["overlap"] = *row.overlap;
  if (row.search_rank) json["search_rank"] = *row.search_rank;
  if (!row.metadata.empty()) json["metadata"] = Json::parse(row.metadata);
  if (!row.fingerprint.empty()) json["fingerprint"] = row.fingerprint;
  Json& provenance = json["provenance"];
  provenance["source"] = name_of(row.provenance.source);
  if (!row.provenance.run.empty()) provenance["run"] = row.provenance.run;
  if (!row.provenance.pattern.empty()) provenance["pattern"] = row.provenance.pattern;
}

std::string to_json_line(const Row& row) { return Json(row).dump(); }

Row parse_row(std::string_view json) { return row_from(Json::parse(json)); }

std::vector<std::string> differing_fields(const Row& a, const Row& b) {
  const Json before(a);
  const Json after(b);
  std::vector<std::string> names;
  for (const auto& field : before.items()) {
    if (after.value(field.key(), Json()) != field.value()) names.push_back(field.key());
  }
  for (const auto& field : after.items()) {
    if (!before.contains(field.key())) names.push_back(field.key());
  }
  return names;
}

std::string to_rows_file(std::span<const Row> rows) {
  return to_array_file(rows, [](const Row& row) { return Json(row); });
}

std::vector<Row> parse_rows_file(std::string_view path, std::string_view content) {
  return parse_array_file(path, content, row_from);
}

std::string to_sources_file(std::span<const DocumentInfo* const> documents) {
  return to_array_file(documents, [](const DocumentInfo* info) {
    Json json{{"doc", info->id}, {"root", info->root}};
    if (!info->aliases.empty()) json["aliases"] = info->aliases;
    for (const TopicRun& run : info->topics) {
      json["topics"].push_back(
          {{"topic", run.topic}, {"start", run.start}, {"passages", run.passages}});
    }
    return json;
  });
}

std::vector<DocumentInfo> parse_sources_file(std::string_view path, std::string_view content) {
  return parse_array_file(path, content, document_from);
}

std::string to_run_file(const Run& run) {
  Json kinds = Json::object();
  for (const auto& [kind, weight] : run.kinds) kinds[name_of(kind)] = weight;
  const Json reader{{"include", run.reader.include},
                    {"exclude", run.reader.exclude},
                    {"prefix", run.reader.prefix},
                    {"encoding", run.reader.encoding}};
  Json json{{"id", run.id},
            {"goldsmith_version", run.goldsmith_version},
            {"engine", run.engine},
            {"seed", run.seed},
            {"corpus_version", run.corpus_version},
            {"roots", run.roots},
            {"reader", reader},
            {"kinds", kinds},
            {"holdout_share", run.holdout_share},
            {"rows_asked", run.rows_asked},
            {"rows_added", run.rows_added}};
  if (const ModelRecord& model = run.model; !model.writer.empty()) {
    json.update({{"model", model.writer},
                 {"verify_model", model.checker},
                 {"prompt_version", model.prompt_version},
                 {"language", model.language},
                 {"about", model.about},
                 {"examples_hash", model.examples_hash}});
  }
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace goldsmith
