#include "llm/reply.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "llm/provider.h"
#include "text/regex.h"

namespace goldsmith::llm {
namespace {

// Reasoning holds drafts of the answer, so no JSON is ever taken from it.
std::string_view after_reasoning(std::string_view text) {
  static const text::Regex kClose("</(?:think|thought|thinking)>");
  static const text::Regex kOpen(R"(^\s*<(?:think|thought|thinking)>)");
  if (const text::Match close = kClose.find(text)) return text.substr(text::end_in(text, close[0]));
  return kOpen.found_in(text) ? "" : text;
}

std::string_view first_object(std::string_view text) {
  const std::size_t begin = text.find('{');
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = begin; i < text.size(); ++i) {
    if (text[i] == '"') in_string = !in_string;
    if (in_string && text[i] == '\\') ++i;
    if (!in_string && text[i] == '{') ++depth;
    if (!in_string && text[i] == '}' && --depth == 0) return text.substr(begin, i + 1 - begin);
  }
  return "";
}

// Anthropic does not promise the letter case of an enum's values, so they are put in lower case.
bool conform(Json& json, const Json& schema) {
  const std::string type = text_at(schema, "/type");
  if (type == "object") {
    const auto properties = schema["properties"].items();
    return json.is_object() &&
           std::all_of(properties.begin(), properties.end(), [&](const auto& property) {
             return json.contains(property.key()) &&
                    conform(json[property.key()], property.value());
           });
  }
  if (type == "array") {
    return json.is_array() && std::all_of(json.begin(), json.end(), [&](Json& item) {
             return conform(item, schema["items"]);
           });
  }
  if (type == "integer") return json.is_number_integer();
  if (type == "boolean") return json.is_boolean();
  if (!json.is_string() || !schema.contains("enum")) return json.is_string();
  json = ascii_lower(json.get<std::string>());
  return std::find(schema["enum"].begin(), schema["enum"].end(), json) != schema["enum"].end();
}

}  // namespace

Reply read_reply(const Completion& completion, const std::string& schema) {
  if (completion.end == Completion::End::refused) return {nullptr, "the model refused"};
  if (completion.end == Completion::End::cut_off) return {nullptr, "the reply was cut off"};
  if (completion.end == Completion::End::other) return {nullptr, "the reply is unfinished"};
  Json json = parse_leniently(completion.text);
  if (!json.is_object()) json = parse_leniently(first_object(after_reasoning(completion.text)));
  if (!json.is_object()) return {nullptr, "the reply is not JSON"};
  if (!conform(json, Json::parse(schema))) return {nullptr, "the reply has the wrong shape"};
  return {std::make_shared<const Json>(std::move(json)), ""};
}

}  // namespace goldsmith::llm
