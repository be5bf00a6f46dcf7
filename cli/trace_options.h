#pragma once

#include "cli/command.h"
#include "dataset/promote/production.h"

namespace goldsmith::cli {

// What `promote` and `trend` share. Declare it last, since it ends in the model's group.
void declare_traces(Options& options, dataset::TraceOptions& chosen);

}  // namespace goldsmith::cli
