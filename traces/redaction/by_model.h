#pragma once

#include <functional>

#include "llm/client.h"
#include "traces/redaction/redactor.h"

namespace goldsmith::traces {

// Asks a model for the names and addresses that are left in a redacted trace. The request has them
// in it, so it is never cached or batched. `done` runs within client.run(), and only on a good
// reply.
void ask_for_names(const Trace& trace, const Redactor& redactor, const llm::Model& model,
                   llm::Client& client, std::function<void(std::vector<Personal>)> done);

}  // namespace goldsmith::traces
