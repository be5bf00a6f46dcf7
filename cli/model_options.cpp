#include "cli/model_options.h"

#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "cli/output.h"

namespace goldsmith::cli {

void declare_model(Options& options, llm::Access& access, const std::string& role) {
  options.text("--model", access.model, role + ": openai:NAME, anthropic:NAME or ollama:NAME");
  options.group("With a model", "--model");
  options.text("--base-url", access.base_url, "The server's address, if not the provider's own");
  options.count("--concurrency", access.limits.concurrency, "Requests in flight (default: 8)");
  options.count("--max-calls", access.limits.max_calls, "Send at most this many requests");
  options.count("--max-tokens", access.limits.max_tokens, "Spend at most this many tokens");
  options.text("--cache-dir", access.cache_dir,
               "Where replies are kept (default: in the git directory)");
  options.text("--batch-out", access.batch_out,
               "Write the requests to this file instead of sending them");
  options.text("--batch-in", access.batch_in, "Load a batch's answers, and go on");
}

void report_batch(std::size_t requests, const llm::Access& access, const Context& context) {
  context.reporter.note(fmt::format(
      "Wrote {} to {}. Have them answered, then repeat this command with --batch-in ANSWERS.",
      counted(requests, "request"), access.batch_out));
  if (context.json) print_json({{"requests_written", requests}});
}

}  // namespace goldsmith::cli
