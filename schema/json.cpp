#include "schema/json.h"

#include <nlohmann/json.hpp>

#include "schema/fields.h"
#include "schema/json_writer.h"

namespace goldsmith {

static void read(Element json, TopicRun& run) {
  Fields fields(json);
  fields.take("topic", run.topic);
  fields.take("start", run.start);
  fields.take("passages", run.passages);
  fields.finish();
}

static void write(std::string& out, const TopicRun& run) {
  ObjectWriter object(out);
  object.field("topic", run.topic).field("start", run.start).field("passages", run.passages);
}

static void read(Element json, DocumentInfo& info) {
  Fields fields(json);
  fields.take("doc", info.id);
  fields.take("root", info.root);
  fields.take("aliases", info.aliases);
  fields.take("topics", info.topics);
  fields.finish();
  if (!is_valid_doc_id(info.id)) throw InputError("'{}' is not a path below corpus/", info.id);
}

static void write(std::string& out, const DocumentInfo* info) {
  ObjectWriter object(out);
  object.field("doc", info->id).field("root", info->root);
  object.if_any("aliases", info->aliases).if_any("topics", info->topics);
}

static void read(Element json, ConfirmedLink& link) {
  Fields fields(json);
  fields.take("a", link.a);
  fields.take("b", link.b);
  fields.take("found_by", link.found_by);
  fields.finish();
}

static void write(std::string& out, const ConfirmedLink& link) {
  ObjectWriter(out).field("a", link.a).field("b", link.b).if_any("found_by", link.found_by);
}

static void read(Element json, ReaderSettings& reader) {
  Fields fields(json);
  fields.take("include", reader.include);
  fields.take("exclude", reader.exclude);
  fields.take("prefix", reader.prefix);
  fields.take("encoding", reader.encoding);
}

std::size_t end_of_json_string(std::string_view json, std::size_t quote) {
  for (std::size_t at = json.find('"', quote + 1); at != std::string_view::npos;
       at = json.find('"', at + 1)) {
    if ((at - json.find_last_not_of('\\', at - 1)) % 2 == 1) return at + 1;
  }
  return json.size();
}

std::string to_sources_file(std::span<const DocumentInfo* const> documents) {
  std::string array;
  write(array, std::vector(documents.begin(), documents.end()));
  return indented(array);
}

std::vector<DocumentInfo> parse_sources_file(std::string_view path, std::string_view content) {
  return parse_array_file<DocumentInfo>(path, content);
}

std::string to_links_file(const std::vector<ConfirmedLink>& links) {
  std::string array;
  write(array, links);
  return indented(array);
}

std::vector<ConfirmedLink> parse_links_file(std::string_view path, std::string_view content) {
  return parse_array_file<ConfirmedLink>(path, content);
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
  for (const InputFile& file : run.files)
    json["files"].push_back({{"name", file.name}, {"format", file.format}});
  if (!run.absent.empty()) json["absent"] = run.absent;
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Run parse_run_file(std::string_view path, std::string_view content) {
  try {
    Run run;
    Fields fields(parse_element(content));
    fields.take("roots", run.roots);
    fields.take("reader", run.reader);
    fields.take("absent", run.absent);
    return run;
  } catch (const InputError& error) {
    throw InputError("{}: {}", path, error.what());
  }
}

}  // namespace goldsmith
