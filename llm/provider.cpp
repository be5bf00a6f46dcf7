#include "llm/provider.h"

#include <curl/curl.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/owned.h"
#include "base/strings.h"

namespace goldsmith::llm {
namespace {

constexpr std::array kProviders{&kOpenAi, &kAnthropic, &kOllama};
constexpr int kDeepestNesting = 64;

}  // namespace

std::string Model::label() const { return std::string(provider->name) + ":" + name; }

Model parse_model(std::string_view label, const std::string& base_url) {
  const std::size_t colon = label.find(':');
  const auto* found =
      std::ranges::find(kProviders, ascii_lower(label.substr(0, colon)), &Provider::name);
  if (colon == std::string_view::npos || colon + 1 == label.size() || found == kProviders.end()) {
    throw InputError("'{}' is not a model. Write openai:NAME, anthropic:NAME or ollama:NAME.",
                     label);
  }
  Model model{*found, std::string(label.substr(colon + 1)), base_url};
  if (model.base_url.empty()) model.base_url = key_from({model.provider->url_variable});
  if (model.base_url.empty()) model.base_url = model.provider->default_url;
  if (model.provider == &kOllama && !contains(model.base_url, "://")) {
    // OLLAMA_HOST is usually a bare host, with or without its port.
    model.base_url = "http://" + model.base_url + (contains(model.base_url, ":") ? "" : ":11434");
  }
  if ((!model.base_url.starts_with("http://") && !model.base_url.starts_with("https://")) ||
      host_of(model.base_url).empty()) {
    throw InputError("the address for {} must start with http:// or https://, and name a host",
                     label);
  }
  return model;
}

std::string key_from(std::initializer_list<const char*> variables) {
  for (const char* variable : variables) {
    const char* set = std::getenv(variable);
    const std::string_view value = trim(set != nullptr ? set : "");
    if (value.find_first_of("\r\n") != std::string_view::npos)
      throw InputError("{} holds a line break", variable);
    if (!value.empty()) return std::string(value);
  }
  return "";
}

std::string url_with_path(std::string_view base, std::string_view path) {
  const std::size_t query = std::min(base.find('?'), base.size());
  std::string url(trim_end(base.substr(0, query), "/"));
  if (!url.ends_with(path)) url += path;
  return url.append(base.substr(query));
}

std::string host_of(const std::string& url) {
  const Owned<CURLU, curl_url_cleanup> parts(curl_url());
  char* found = nullptr;
  if (curl_url_set(parts.get(), CURLUPART_URL, url.c_str(), 0) == CURLUE_OK) {
    curl_url_get(parts.get(), CURLUPART_HOST, &found, 0);
  }
  const Owned<char, curl_free> host(found);
  return host ? ascii_lower(host.get()) : "";
}

const Json& at(const Json& json, std::string_view pointer) {
  static const Json kNull;
  const Json::json_pointer path{std::string(pointer)};
  return json.contains(path) ? json[path] : kNull;
}

std::string text_at(const Json& json, std::string_view pointer) {
  const Json& field = at(json, pointer);
  return field.is_string() ? field.get<std::string>() : "";
}

std::size_t count_at(const Json& json, std::string_view pointer) {
  const Json& field = at(json, pointer);
  return field.is_number_unsigned() ? field.get<std::size_t>() : 0;
}

std::string text_of_content(const Json& content) {
  if (!content.is_array()) return text_at(content, "");
  std::string text;
  for (const Json& part : content) {
    if (text_at(part, "/type") == "text") text += text_at(part, "/text");
  }
  return text;
}

Json parse_leniently(std::string_view text) {
  const auto shallow = [](int depth, Json::parse_event_t, const Json&) {
    return depth < kDeepestNesting;
  };
  Json json = Json::parse(text, shallow, false);
  return json.is_discarded() ? Json() : json;
}

}  // namespace goldsmith::llm
