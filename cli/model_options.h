#pragma once

#include "cli/command.h"
#include "llm/connection.h"

namespace goldsmith::cli {

// --model and the options that need it. Later options join their group.
void declare_model(Options& options, llm::Access& access, const std::string& role);

// Says how to go on once the batch file has been answered.
void report_batch(std::size_t requests, const llm::Access& access, const Context& context);

}  // namespace goldsmith::cli
