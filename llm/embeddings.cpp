#include "llm/embeddings.h"

#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "base/error.h"
#include "base/hash.h"
#include "base/strings.h"
#include "llm/provider.h"

namespace goldsmith::llm {
namespace {

constexpr std::size_t kLargestBatch = 96;

// An embedding request passes for a prompt, the JSON array of its texts, so that it gets the same
// retries and cache. Ollama serves OpenAI's API below /v1.
Endpoint endpoint(const Model& model) {
  Model chat = model;
  chat.provider = model.provider->name == kOllama.name ? &kOllama : &kOpenAi;
  Endpoint to = chat.provider->endpoint(chat);
  to.url = replace_all(replace_all(to.url, "/api/chat", "/v1/embeddings"), "/chat/completions",
                       "/embeddings");
  to.url = replace_all(to.url, "/embeddings/embeddings", "/embeddings");
  return to;
}

Json body(const Request& request, const Dialect& /*dialect*/) {
  return {{"model", request.model->name}, {"input", Json::parse(request.prompt)}};
}

std::optional<Completion> completion(const Json& body) {
  const Json& data = at(body, "/data");
  if (!data.is_array()) return std::nullopt;
  Json vectors(data.size(), Json());
  for (std::size_t i = 0; i < data.size(); ++i) {
    const std::size_t index = at(data[i], "/index").is_number() ? count_at(data[i], "/index") : i;
    if (index < data.size()) vectors[index] = at(data[i], "/embedding");
  }
  return Completion{.text = vectors.dump()};
}

const Provider kOpenAiEmbeddings{"openai", "", "", endpoint, body, completion};
const Provider kOllamaEmbeddings{"ollama", "", "", endpoint, body, completion};

// False unless the text holds a vector for each of the slots.
bool read_vectors(const std::string& text, std::span<Vector> slots) {
  const Json vectors = Json::parse(text, nullptr, false);
  if (!vectors.is_array() || vectors.size() != slots.size()) return false;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    if (!vectors[i].is_array() || !std::ranges::all_of(vectors[i], &Json::is_number)) return false;
    slots[i] = vectors[i].get<Vector>();
    const float length =
        std::sqrt(std::inner_product(slots[i].begin(), slots[i].end(), slots[i].begin(), 0.0F));
    if (!std::isnormal(length)) return false;
    for (float& value : slots[i]) value /= length;
  }
  return true;
}

}  // namespace

std::vector<Vector> embed(Model model, const std::vector<std::string>& texts, const Cache& cache,
                          Reporter& reporter) {
  if (model.provider == &kAnthropic)
    throw InputError("Anthropic has no embeddings API. Use openai:NAME or ollama:NAME.");
  model.provider = model.provider == &kOllama ? &kOllamaEmbeddings : &kOpenAiEmbeddings;
  std::vector<Vector> vectors(texts.size());
  Usage usage;
  Caller caller({}, usage, reporter);
  std::string fault;
  for (std::size_t first = 0, end = 0; first < texts.size(); first = end) {
    // Batches end where their own texts say, so that a few new rows leave most of them cached.
    while (++end < texts.size() && end - first < kLargestBatch &&
           stable_hash(texts[end]) % (kLargestBatch / 2) != 0) {
    }
    const std::span<Vector> slots = std::span(vectors).subspan(first, end - first);
    const Request request{&model, "embed",
                          Json(std::span(texts).subspan(first, end - first)).dump(), "embeddings"};
    const std::string key = key_of(request);
    if (const auto cached = cache.find(key); cached && read_vectors(cached->text, slots)) continue;
    caller.add(request,
               [&, slots, key](const std::optional<Completion>& said, const std::string& failure) {
                 if (said && read_vectors(said->text, slots)) {
                   cache.keep(key, *said);
                 } else {
                   caller.halt(fault = said ? "the reply lacks a vector for each text" : failure);
                 }
               });
  }
  caller.run();
  if (fault.empty() &&
      std::ranges::any_of(vectors, [&](const Vector& v) { return v.size() != vectors[0].size(); }))
    fault = "the vectors differ in length";
  if (!fault.empty()) throw OutsideError("{} gave no embeddings: {}", model.label(), fault);
  return vectors;
}

}  // namespace goldsmith::llm
