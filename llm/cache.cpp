#include "llm/cache.h"

#include <fmt/core.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "base/hash.h"
#include "llm/provider.h"

namespace goldsmith::llm {

std::string key_of(const Request& request) {
  return sha256(request.model->label() + "\n" + request.schema + "\n" + request.prompt);
}

std::optional<Completion> Cache::find(const std::string& key) const {
  if (folder_.empty() || !fs::exists(file_of(key))) return std::nullopt;
  const Json entry = parse_leniently(read_file(file_of(key)));
  if (!at(entry, "/text").is_string()) return std::nullopt;
  return Completion{text_at(entry, "/text"),
                    static_cast<Completion::End>(count_at(entry, "/end")),
                    {count_at(entry, "/input_tokens"), count_at(entry, "/output_tokens")}};
}

void Cache::keep(const std::string& key, const Completion& completion) const {
  if (folder_.empty()) return;
  const Json entry{{"text", completion.text},
                   {"end", static_cast<unsigned>(completion.end)},
                   {"input_tokens", completion.tokens.input},
                   {"output_tokens", completion.tokens.output}};
  fs::create_directories(folder_);
  // Not flushed: the file outlives the process as it is, and a flush would stall every request.
  replace_file(file_of(key), entry.dump(), folder_ / fmt::format("scratch-{}", ::getpid()),
               Sync::later);
}

void Cache::forget(const std::string& key) const {
  if (!folder_.empty()) fs::remove(file_of(key));
}

}  // namespace goldsmith::llm
