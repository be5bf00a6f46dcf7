#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "llm/cache.h"

// Files in the format of OpenAI's Batch API, which vLLM's batch runner reads too.
namespace goldsmith::llm {

// One line a request, with its cache key as the custom_id.
std::string to_batch_file(std::span<const Request> requests);

struct BatchLoad {
  std::size_t answered = 0;
  std::size_t failed = 0;  // These are simply asked again.
};

// Puts a batch's answers, in any order, into the cache. Throws InputError if it is not such a file.
BatchLoad load_batch_file(const fs::path& file, const Cache& cache);

}  // namespace goldsmith::llm
