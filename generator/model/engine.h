#pragma once

#include <cstddef>
#include <functional>

#include "generator/engine.h"
#include "generator/model/plan.h"
#include "generator/model/setup.h"
#include "llm/client.h"

namespace goldsmith::generator {

// Checks that cannot be written yet, because their drafts are unanswered.
struct Foreseen {
  std::size_t calls = 0;
  std::size_t prompt_bytes = 0;
};

struct ModelOutcome {
  Outcome kinds;
  Foreseen foreseen;
};

// Works through `plan` in waves of drafts and checks, adds waves until the job is done, and hands
// the rows that pass to the job's intake. `on_planned` is called before a new wave's first request.
// It returns early if the client leaves requests unanswered. It may rename the job's new `topics`.
ModelOutcome run_model_engine(const Job& job, Topics& topics, const ModelSetup& setup,
                              llm::Client& client, Plan& plan,
                              const std::function<void()>& on_planned);

}  // namespace goldsmith::generator
