#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"
#include "llm/provider.h"

namespace goldsmith::llm {
namespace {

Endpoint endpoint(const Model& model) {
  const bool has_version = trim_end(model.base_url, "/").ends_with("/v1");
  Endpoint to{url_with_path(model.base_url, has_version ? "/messages" : "/v1/messages"),
              {"anthropic-version: 2023-06-01"},
              key_from({"ANTHROPIC_API_KEY"})};
  if (to.key.empty() && host_of(model.base_url) == "api.anthropic.com")
    throw InputError("set ANTHROPIC_API_KEY");
  if (!to.key.empty()) to.headers.push_back("x-api-key: " + to.key);
  return to;
}

Json body(const Request& request, const Dialect& dialect) {
  Json json{{"model", request.model->name},
            {"max_tokens", dialect.output_cap},
            {"messages", Json::array({{{"role", "user"}, {"content", request.prompt}}})}};
  if (dialect.mode == Dialect::Mode::schema) {
    json["output_config"]["format"] = {{"type", "json_schema"},
                                       {"schema", Json::parse(request.schema)}};
  } else if (dialect.mode == Dialect::Mode::fallback) {
    // Older models have no structured output, but can be made to call one tool.
    json["tools"] =
        Json::array({{{"name", request.stage}, {"input_schema", Json::parse(request.schema)}}});
    json["tool_choice"] = {{"type", "tool"}, {"name", request.stage}};
  }
  return json;
}

std::optional<Completion> completion(const Json& body) {
  const Json& content = at(body, "/content");
  if (!content.is_array()) return std::nullopt;
  Completion said{text_of_content(content)};
  for (const Json& block : content) {
    if (text_at(block, "/type") == "tool_use") said.text = at(block, "/input").dump();
  }
  said.tokens = {count_at(body, "/usage/input_tokens") +
                     count_at(body, "/usage/cache_creation_input_tokens") +
                     count_at(body, "/usage/cache_read_input_tokens"),
                 count_at(body, "/usage/output_tokens")};
  const std::string reason = text_at(body, "/stop_reason");
  if (reason == "refusal") {
    said.end = Completion::End::refused;
  } else if (one_of(reason, "max_tokens model_context_window_exceeded")) {
    said.end = Completion::End::cut_off;
  } else if (!one_of(reason, "end_turn stop_sequence tool_use")) {
    said.end = Completion::End::other;
  }
  return said;
}

}  // namespace

const Provider kAnthropic{
    "anthropic", "ANTHROPIC_BASE_URL", "https://api.anthropic.com", endpoint, body, completion};

}  // namespace goldsmith::llm
