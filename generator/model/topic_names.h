#pragma once

#include "generator/model/plan.h"
#include "generator/model/setup.h"
#include "generator/topics/topics.h"
#include "llm/client.h"

namespace goldsmith::generator {

// Has the model name the new topics that the wave's passages belong to, in one call. Stored topics
// keep their names, since rows carry them, and so does any that the model names badly.
void ask_for_topic_names(const Wave& wave, const Corpus& corpus, Topics& topics,
                         const ModelSetup& setup, llm::Client& client);

}  // namespace goldsmith::generator
