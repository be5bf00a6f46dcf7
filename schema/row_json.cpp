#include <nlohmann/json.hpp>

#include "schema/fields.h"
#include "schema/json.h"
#include "schema/json_writer.h"

namespace goldsmith {

// Not in a namespace of their own, so that the templates for lists find them.
static void read(Element json, Evidence& place) {
  Span span;
  Fields fields(json);
  fields.take("doc", place.doc);
  const bool has_start = fields.take("start", span.start);
  const bool has_end = fields.take("end", span.end);
  fields.take("quote", place.quote);
  fields.take("grade", place.grade);
  fields.take("context", place.is_context);
  fields.finish();
  if (has_start != has_end) throw InputError("give both start and end, or neither");
  if (has_start) place.span = span;
}

static void write(std::string& out, const Evidence& place) {
  ObjectWriter object(out);
  object.if_any("doc", place.doc);
  if (place.span) object.field("start", place.span->start).field("end", place.span->end);
  object.if_any("quote", place.quote).if_any("grade", place.grade);
  object.if_any("context", place.is_context);
}

static void read(Element json, Turn& turn) {
  Fields fields(json);
  fields.take("role", turn.role);
  fields.take("content", turn.content);
  fields.finish();
}

static void write(std::string& out, const Turn& turn) {
  ObjectWriter(out).field("role", turn.role).field("content", turn.content);
}

static void read(Element json, Assertion& assertion) {
  Fields fields(json);
  fields.take("type", assertion.type);
  fields.take("value", assertion.value);
  fields.finish();
}

static void write(std::string& out, const Assertion& assertion) {
  ObjectWriter(out).field("type", name_of(assertion.type)).field("value", assertion.value);
}

static void read(Element json, Planted& planted) {
  Fields fields(json);
  fields.take("text", planted.text);
  fields.take("quote", planted.quote);
  fields.finish();
}

static void write(std::string& out, const Planted& planted) {
  ObjectWriter(out).field("text", planted.text).field("quote", planted.quote);
}

static void read(Element json, TraceNote& trace) {
  Fields fields(json);
  fields.take("id", trace.id);
  fields.take("time", trace.time);
  fields.take("reason", trace.reason);
  fields.take("stage", trace.stage);
  if (const auto config = fields.take("config")) {
    if (!config->is_object()) throw InputError("config: expected an object");
    for (const auto [key, value] : simdjson::dom::object(*config))
      read(value, trace.config[std::string(key)]);
  }
  fields.finish();
}

static void write(std::string& out, const TraceNote& trace) {
  ObjectWriter object(out);
  object.field("id", trace.id).if_any("time", trace.time).field("reason", trace.reason);
  object.if_any("stage", trace.stage);
  if (!trace.config.empty()) object.key("config") += Json(trace.config).dump();
}

static void read(Element json, Provenance& provenance) {
  Fields fields(json);
  fields.take("source", provenance.source);
  fields.take("run", provenance.run);
  fields.take("pattern", provenance.pattern);
  fields.take("count", provenance.count);
  fields.take("traces", provenance.traces);
  fields.finish();
}

static void write(std::string& out, const Provenance& provenance) {
  ObjectWriter object(out);
  object.field("source", name_of(provenance.source));
  object.if_any("run", provenance.run).if_any("pattern", provenance.pattern);
  object.if_any("count", provenance.count).if_any("traces", provenance.traces);
}

static void read(Element json, GivenRow& given) {
  Row& row = given.row;
  Fields fields(json);
  fields.take("id", row.id);
  fields.take("kind", row.kind);
  fields.take("question", row.question);
  fields.take("history", row.history);
  if (!fields.take("expect", row.expect)) row.expect = expectation_of(row.kind);
  fields.take("answer", row.answer);
  fields.take("evidence", row.evidence);
  fields.take("assertions", row.assertions);
  fields.take("also_answered_by", row.also_answered_by);
  fields.take("distractors", row.distractors);
  fields.take("planted", row.planted);
  fields.take("topic", row.topic);
  fields.take("language", row.language);
  fields.take("tags", row.tags);
  given.has_side = fields.take("holdout", row.holdout);
  fields.take("seen_by_tuning", row.seen_by_tuning);
  fields.take("must_pass", row.must_pass);
  fields.take("status", row.status);
  fields.take("note", row.note);
  fields.take("suggestions", row.suggestions);
  fields.take("failed_answer", row.failed_answer);
  fields.take("reviewer", row.reviewer);
  fields.take("parent", row.parent);
  fields.take("checks", row.checks);
  fields.take("overlap", row.overlap);
  fields.take("search_rank", row.search_rank);
  if (const auto metadata = fields.take("metadata")) row.metadata = simdjson::minify(*metadata);
  fields.take("fingerprint", row.fingerprint);
  given.has_provenance = fields.take("provenance", row.provenance);
  fields.finish();
}

static void read(Element json, Row& row) {
  GivenRow given;
  read(json, given);
  row = std::move(given.row);
}

static void write(std::string& out, const Row& row) {
  const std::size_t begin = out.size();
  ObjectWriter object(out);
  object.field("id", row.id).field("kind", name_of(row.kind)).field("question", row.question);
  object.if_any("history", row.history).field("expect", name_of(row.expect));
  object.field("answer", row.answer).field("evidence", row.evidence);
  object.if_any("assertions", row.assertions).if_any("also_answered_by", row.also_answered_by);
  object.if_any("distractors", row.distractors).if_any("planted", row.planted);
  object.field("topic", row.topic).field("language", row.language).field("tags", row.tags);
  object.field("holdout", row.holdout).if_any("seen_by_tuning", row.seen_by_tuning);
  object.field("must_pass", row.must_pass).field("status", name_of(row.status));
  object.if_any("note", row.note).if_any("suggestions", row.suggestions);
  object.if_any("failed_answer", row.failed_answer).if_any("reviewer", row.reviewer);
  if (row.parent.empty()) object.key("parent") += "null";
  object.if_any("parent", row.parent).if_any("checks", row.checks);
  object.if_any("overlap", row.overlap).if_any("search_rank", row.search_rank);
  if (!row.metadata.empty()) object.key("metadata") += row.metadata;
  object.if_any("fingerprint", row.fingerprint).field("provenance", row.provenance);
  if (!simdjson::validate_utf8(std::string_view(out).substr(begin)))
    throw InputError("row {}: its text is not UTF-8", row.id);
}

std::string to_json_line(const Row& row) {
  std::string line;
  line.reserve(1024);
  write(line, row);
  return line;
}

void to_json(Json& json, const Row& row) { json = Json::parse(to_json_line(row)); }

void to_json(Json& json, const Evidence& place) {
  std::string text;
  write(text, place);
  json = Json::parse(text);
}

GivenRow parse_given_row(std::string_view json) {
  GivenRow given;
  read(parse_element(json), given);
  return given;
}

Row parse_row(std::string_view json) { return parse_given_row(json).row; }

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
  if (rows.empty()) return "[\n]\n";
  std::string array;
  for (const Row& row : rows) write(array += array.empty() ? '[' : ',', row);
  return indented(array += ']');
}

std::vector<Row> parse_rows_file(std::string_view path, std::string_view content) {
  return parse_array_file<Row>(path, content);
}

}  // namespace goldsmith
