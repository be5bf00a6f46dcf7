#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "traces/span.h"

namespace goldsmith::traces {

// A span's attributes, by dotted key. Reading one takes it out, so that the rest can be told.
class Attributes {
 public:
  Attributes() = default;
  // Maps within the map become dotted keys.
  explicit Attributes(const Json& map);

  void set(std::string key, Json value) { values_.emplace(std::move(key), std::move(value)); }

  // The first of the space-separated keys that has a value; null if none has.
  Json take(std::string_view keys);
  std::string take_text(std::string_view keys);
  // The items of a list, whether it is one value or has a key for each index.
  std::vector<Attributes> take_list(const std::string& key);

  [[nodiscard]] const std::map<std::string, Json, std::less<>>& rest() const { return values_; }

 private:
  void flatten(const std::string& key, const Json& value);

  std::map<std::string, Json, std::less<>> values_;
};

// Reads the conventions of OpenInference, OpenTelemetry GenAI, OpenLLMetry, TruLens, Vercel and the
// SDKs of Langfuse and LangSmith.
void read_attributes(Attributes attributes, Span& span);

// An event of the span, or a log record that belongs to it.
void read_event(std::string_view name, Attributes attributes, Span& span);

}  // namespace goldsmith::traces
