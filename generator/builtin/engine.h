#pragma once

#include "generator/engine.h"

namespace goldsmith::generator {

// Drafts rows by patterns, evolves and verifies them, and hands them to the job's intake.
Outcome run_builtin_engine(const Job& job);

}  // namespace goldsmith::generator
