#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "llm/model.h"
#include "schema/json.h"

// One file for each provider under providers/. provider.cpp lists them.
namespace goldsmith::llm {

// What a server has turned out to accept.
struct Dialect {
  // From the strictest way of asking for JSON to the loosest.
  enum class Mode : std::uint8_t { schema, fallback, prompt_only };

  Mode mode = Mode::schema;
  bool other_cap_name = false;
  std::size_t output_cap = 2048;

  bool operator==(const Dialect&) const = default;
};

struct Endpoint {
  std::string url;
  std::vector<std::string> headers;
  std::string key;  // So that it can be kept out of messages.
};

struct Provider {
  std::string_view name;
  const char* url_variable;
  std::string_view default_url;
  // Throws InputError if the service needs a key and none is set.
  Endpoint (*endpoint)(const Model&);
  Json (*body)(const Request&, const Dialect&);
  // nullopt if the body holds no completion.
  std::optional<Completion> (*completion)(const Json& body);
};

extern const Provider kOpenAi;
extern const Provider kAnthropic;
extern const Provider kOllama;

// The first of these variables that is set, without stray white space; empty if none is.
std::string key_from(std::initializer_list<const char*> variables);

// `base` with `path` added, unless it ends so already. A query string stays at the end.
std::string url_with_path(std::string_view base, std::string_view path);
std::string host_of(const std::string& url);

// A field of a reply, where anything may be null, absent or of another type.
const Json& at(const Json& json, std::string_view pointer);
std::string text_at(const Json& json, std::string_view pointer);
std::size_t count_at(const Json& json, std::string_view pointer);
// A string, or the parts of type "text" of an array, joined.
std::string text_of_content(const Json& content);

// Null for anything that is not JSON, or that nests beyond reason.
Json parse_leniently(std::string_view text);

}  // namespace goldsmith::llm
