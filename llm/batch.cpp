#include "llm/batch.h"

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"
#include "llm/provider.h"
#include "llm/trouble.h"
#include "text/regex.h"
#include "text/unicode.h"

namespace goldsmith::llm {

std::string to_batch_file(std::span<const Request> requests) {
  // A reply that is cut off costs a whole round here, and unused room costs nothing.
  constexpr Dialect kRoomy{.output_cap = 8192};
  std::string lines;
  for (const Request& request : requests) {
    const Json line{{"custom_id", key_of(request)},
                    {"method", "POST"},
                    {"url", "/v1/chat/completions"},
                    {"body", kOpenAi.body(request, kRoomy)}};
    lines.append(line.dump()) += '\n';
  }
  return lines;
}

BatchLoad load_batch_file(const fs::path& file, const Cache& cache) {
  static const text::Regex kKey("^[0-9a-f]{64}$");
  if (!fs::is_regular_file(file)) throw InputError("--batch-in: {} is not a file", file.string());
  const std::string content = text::decode(read_file(file), "UTF-8");
  BatchLoad load;
  std::size_t ours = 0;
  for (const std::string_view text : split(content, '\n')) {
    if (trim(text).empty()) continue;
    const Json line = parse_leniently(text);
    if (line.contains("method") && line.contains("body")) {
      throw InputError("--batch-in: {} holds requests. Give the file of their answers.",
                       file.string());
    }
    const std::string key = text_at(line, "/custom_id");
    const Json& body = at(line, "/response/body");
    const std::size_t status = count_at(line, "/response/status_code");
    const bool is_ours = kKey.found_in(key);
    const bool has_error =
        diagnose({.status = status == 0 ? 200 : static_cast<long>(status)}, body).has_value();
    const std::optional<Completion> completion =
        is_ours && !has_error ? kOpenAi.completion(body) : std::nullopt;
    if (completion) cache.keep(key, *completion);
    ++(completion ? load.answered : load.failed);
    ours += is_ours ? 1 : 0;
  }
  if (ours == 0 && load.failed > 0) {
    throw InputError("--batch-in: no line of {} has a custom_id that --batch-out wrote",
                     file.string());
  }
  return load;
}

}  // namespace goldsmith::llm
