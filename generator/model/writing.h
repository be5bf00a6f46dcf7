#pragma once

#include <vector>

#include "generator/engine.h"
#include "generator/model/candidate.h"
#include "generator/model/plan.h"
#include "generator/model/setup.h"

// The first call: a family of rows from an order's passages.
namespace goldsmith::generator {

llm::Request writing_request(const Order& order, const Job& job, const ModelSetup& setup);

// The rows of a reply. Those that fail a mechanical check come with their rejection.
std::vector<Candidate> read_candidates(const Json& reply, const Order& order, const Job& job,
                                       const ModelSetup& setup);

}  // namespace goldsmith::generator
