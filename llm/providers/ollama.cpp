// Ollama's native API. Its OpenAI-compatible one cuts a long prompt without saying so.
#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "llm/provider.h"

namespace goldsmith::llm {
namespace {

// The same for every request, since a change makes Ollama load the model again.
constexpr int kContextTokens = 16384;

Endpoint endpoint(const Model& model) {
  std::string_view base = trim_end(model.base_url, "/");
  if (base.ends_with("/v1")) base.remove_suffix(3);
  Endpoint to{url_with_path(base, "/api/chat"), {}, key_from({"OLLAMA_API_KEY"})};
  if (!to.key.empty()) to.headers.push_back("Authorization: Bearer " + to.key);
  return to;
}

Json body(const Request& request, const Dialect& dialect) {
  Json json{{"model", request.model->name},
            {"messages", Json::array({{{"role", "user"}, {"content", request.prompt}}})},
            {"stream", false},
            {"think", false},
            {"truncate", false},
            {"shift", false},
            {"options", {{"num_ctx", kContextTokens}, {"num_predict", dialect.output_cap}}}};
  if (dialect.mode == Dialect::Mode::schema) json["format"] = Json::parse(request.schema);
  if (dialect.mode == Dialect::Mode::fallback) json["format"] = "json";
  return json;
}

std::optional<Completion> completion(const Json& body) {
  if (!at(body, "/message").is_object()) return std::nullopt;
  Completion said{.text = text_at(body, "/message/content"),
                  .tokens = {count_at(body, "/prompt_eval_count"), count_at(body, "/eval_count")}};
  const std::string reason = text_at(body, "/done_reason");
  if (reason == "length") {
    said.end = Completion::End::cut_off;
  } else if (reason != "stop" && !reason.empty()) {
    said.end = Completion::End::other;
  }
  return said;
}

}  // namespace

const Provider kOllama{"ollama", "OLLAMA_HOST", "http://127.0.0.1:11434",
                       endpoint, body,          completion};

}  // namespace goldsmith::llm
