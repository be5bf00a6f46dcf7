#pragma once

#include <tsl/robin_set.h>

#include <mutex>
#include <span>

#include "schema/document.h"
#include "text/regex.h"
#include "traces/redaction/names.h"
#include "traces/redaction/values.h"
#include "traces/trace.h"

namespace goldsmith::traces {

// What the user adds to the defaults.
struct Privacy {
  // NAME=PATTERN, or a pattern alone. Throws InputError.
  void add_pattern(const std::string& given);
  // The [traces] table of goldsmith.toml. Throws InputError.
  void add_settings(std::string_view toml);

  std::vector<std::pair<std::string, text::Regex>> patterns;
  std::vector<std::string> kept_metadata;
};

// Puts placeholders such as [EMAIL] where personal values were. Safe to share between threads.
class Redactor {
 public:
  // What the `corpus` has is public, and stays. It must outlive this.
  Redactor(Privacy privacy, std::span<const Document> corpus, Dictionary dictionary)
      : privacy_(std::move(privacy)), corpus_(corpus), dictionary_(std::move(dictionary)) {}

  // Every field. What is known to be personal in one is taken out of all.
  void redact(Trace& trace) const;

  [[nodiscard]] bool is_in_corpus(std::string_view line) const;

 private:
  class Pass;

  [[nodiscard]] std::vector<Found> patterns_in(std::string_view text) const;
  [[nodiscard]] bool corpus_has(std::uint64_t hash) const;

  Privacy privacy_;
  std::span<const Document> corpus_;
  Dictionary dictionary_;
  mutable std::once_flag is_indexed_;
  mutable tsl::robin_set<std::uint64_t> public_;  // Its words, values and lines.
};

// The text without its placeholders.
std::string without_placeholders(std::string_view text);

}  // namespace goldsmith::traces
