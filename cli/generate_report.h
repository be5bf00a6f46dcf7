#pragma once

#include "cli/command.h"
#include "dataset/generate/generate.h"

namespace goldsmith::cli {

// What a run made, what it could not make, and what it cost.
void report(const dataset::Generated& done, const dataset::GenerateOptions& options,
            const Context& context);

}  // namespace goldsmith::cli
