#include <toml++/toml.h>

#include "base/error.h"
#include "base/strings.h"
#include "schema/settings.h"
#include "traces/redaction/redactor.h"

namespace goldsmith::traces {

void Privacy::add_pattern(const std::string& given) {
  static const text::Regex kNamed(R"((?s)^([A-Z][A-Z_]*)=(.+)$)");
  const text::Match named = kNamed.find(given);
  try {
    patterns.emplace_back(named ? named[1] : "REDACTED", text::Regex(named ? named[2] : given));
  } catch (const InputError& error) {
    throw InputError("a pattern to redact is not RE2 syntax: {}", error.what());
  }
}

void Privacy::add_settings(std::string_view toml) {
  if (toml.empty()) return;
  parse_settings(toml);  // It names the line of a fault in the syntax.
  const toml::table all = toml::parse(toml);
  const auto fail = [](const toml::node& node) {
    throw InputError(
        R"({}:{}: [traces] takes two lists of strings: redact = ['ORDER=ORD-\d+'] and keep = ["plan"])",
        kSettingsFile, node.source().begin.line);
  };
  // A pattern in the wrong place must not pass unseen.
  for (const char* misplaced : {"redact", "promote", "redaction"}) {
    if (const toml::node* node = all.get(misplaced)) fail(*node);
  }
  const toml::node* table = all.get("traces");
  if (table == nullptr) return;
  if (!table->is_table()) fail(*table);
  for (const auto& [key, list] : *table->as_table()) {
    if (!one_of(key.str(), "redact keep") || !list.is_array()) fail(list);
    for (const toml::node& item : *list.as_array()) {
      if (!item.is_string()) fail(item);
      key == "keep" ? kept_metadata.push_back(item.as_string()->get())
                    : add_pattern(item.as_string()->get());
    }
  }
}

}  // namespace goldsmith::traces
