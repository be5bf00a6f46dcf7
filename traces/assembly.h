#pragma once

#include <vector>

#include "traces/span.h"
#include "traces/trace.h"

namespace goldsmith::traces {

// Finds the question, the documents and the answer among the spans of one trace, which are in the
// order in which they were read. docs/traces.md gives the rules.
Trace assemble(std::vector<Span> spans);

}  // namespace goldsmith::traces
