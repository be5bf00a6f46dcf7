// OpenAI's chat completions, which vLLM, llama.cpp, Azure, Gemini and OpenRouter speak too.
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"
#include "llm/provider.h"

namespace goldsmith::llm {
namespace {

bool is_azure(const Model& model) {
  return host_of(model.base_url).ends_with(".azure.com") ||
         contains(model.base_url, "/openai/deployments/");
}

Endpoint endpoint(const Model& model) {
  const std::string host = host_of(model.base_url);
  const char* own_variable = is_azure(model)                               ? "AZURE_OPENAI_API_KEY"
                             : host == "generativelanguage.googleapis.com" ? "GEMINI_API_KEY"
                             : host == "openrouter.ai"                     ? "OPENROUTER_API_KEY"
                                                                           : "OPENAI_API_KEY";
  Endpoint to{url_with_path(model.base_url, "/chat/completions"),
              {},
              key_from({own_variable, "OPENAI_API_KEY"})};
  if (to.key.empty() && host == "api.openai.com") {
    throw InputError("set OPENAI_API_KEY, or name another server with --base-url");
  }
  if (!to.key.empty())
    to.headers.push_back((is_azure(model) ? "api-key: " : "Authorization: Bearer ") + to.key);
  return to;
}

// No sampling field is sent: reasoning models refuse them, and the cache makes runs repeatable.
Json body(const Request& request, const Dialect& dialect) {
  const Model& model = *request.model;
  const std::string host = host_of(model.base_url);
  const bool takes_new_cap = host == "api.openai.com" || is_azure(model);
  Json json{{"model", model.name},
            {"messages", Json::array({{{"role", "user"}, {"content", request.prompt}}})}};
  json[takes_new_cap != dialect.other_cap_name ? "max_completion_tokens" : "max_tokens"] =
      dialect.output_cap;
  if (dialect.mode == Dialect::Mode::schema) {
    json["response_format"] = {
        {"type", "json_schema"},
        {"json_schema",
         {{"name", request.stage}, {"strict", true}, {"schema", Json::parse(request.schema)}}}};
  } else if (dialect.mode == Dialect::Mode::fallback) {
    json["response_format"] = {{"type", "json_object"}};
  }
  return json;
}

std::optional<Completion> completion(const Json& body) {
  const Json& choice = at(body, "/choices/0");
  if (!choice.is_object()) return std::nullopt;
  Completion said{text_of_content(at(choice, "/message/content"))};
  said.tokens.input = count_at(body, "/usage/prompt_tokens");
  // Gemini may leave its thinking out of completion_tokens.
  const std::size_t total = std::max(count_at(body, "/usage/total_tokens"), said.tokens.input);
  said.tokens.output =
      std::max(count_at(body, "/usage/completion_tokens"), total - said.tokens.input);
  const std::string reason = text_at(choice, "/finish_reason");
  if (reason == "content_filter" || !text_at(choice, "/message/refusal").empty()) {
    said.end = Completion::End::refused;
  } else if (reason == "length") {
    said.end = Completion::End::cut_off;
  } else if (reason != "stop" && !reason.empty()) {
    said.end = Completion::End::other;
  }
  return said;
}

}  // namespace

const Provider kOpenAi{"openai", "OPENAI_BASE_URL", "https://api.openai.com/v1", endpoint,
                       body,     completion};

}  // namespace goldsmith::llm
