// Lines for fine-tuning a generator, and triplets for fine-tuning an embedding model.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/hash.h"
#include "dataset/export/passages.h"
#include "dataset/export/writing.h"

namespace goldsmith::dataset {

Exported write_chat(const ExportRequest& request) {
  constexpr std::size_t kContexts = 3;
  constexpr const char* kInstruction =
      "Answer from the documents. If they do not answer the question, say so. If they disagree, or "
      "the question assumes something false, point that out.";
  const Passages passages(request.slice);
  return each_row(request.slice.rows, [&](const Row& row) {
    if (reference_of(row).empty()) return std::string();
    std::vector<std::string> contexts = passages.answering(row);
    if (row.planted) contexts.push_back(row.planted->text);
    // Neither the number of documents nor their order may tell a refusal from an answer.
    if (!contexts.empty() || row.expect == Expect::refuse)
      std::ranges::move(passages.tempting(row, kContexts - std::min(kContexts, contexts.size())),
                        std::back_inserter(contexts));
    std::ranges::sort(contexts, {}, [&](auto& text) {
      return stable_hash(text, stable_hash(row.id, request.seed));
    });
    std::string prompt;
    for (const std::string& context : contexts)
      prompt += fmt::format("<document>\n{}\n</document>\n\n", context);

    Json messages = turns_of(row);
    // An answer without its evidence must not pass for one that was drawn from documents.
    if (!contexts.empty() || row.expect == Expect::refuse)
      messages.insert(messages.begin(), Json{{"role", "system"}, {"content", kInstruction}});
    messages.push_back({{"role", "user"}, {"content", prompt + row.question}});
    messages.push_back({{"role", "assistant"}, {"content", reference_of(row)}});
    return json_line({{"messages", std::move(messages)}});
  });
}

Exported write_triplets(const ExportRequest& request) {
  const Passages passages(request.slice);
  return each_row(request.slice.rows, [&](const Row& row) {
    const std::vector<std::string> positives =
        row.history.empty() ? passages.answering(row) : std::vector<std::string>{};
    const std::vector<std::string> negatives = passages.tempting(row, positives.size());
    std::string lines;
    // The trainer goes by the order of the columns, not their names.
    for (std::size_t i = 0; i < negatives.size(); ++i)
      lines += json_line(
          {{"anchor", row.question}, {"positive", positives[i]}, {"negative", negatives[i]}});
    return lines;
  });
}

}  // namespace goldsmith::dataset
