#pragma once

#include "scoring/metrics/sightings.h"
#include "scoring/scores.h"

namespace goldsmith::scoring {

// On documents, these are trec_eval's recall, P, success, ndcg_cut, recip_rank and map.
void measure_retrieval(const Sightings& retrieved, const Grading& grading, Values& values);

// The context's items as chunks, each with the document of the retrieved chunk that it holds.
std::vector<Retrieved> context_chunks(const Result& result);

// `retrieved` is null if that was not recorded.
void measure_assembly(const Sightings* retrieved, const Sightings& context, std::size_t cut,
                      Values& values);

}  // namespace goldsmith::scoring
