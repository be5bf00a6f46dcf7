#pragma once

#include <string>

#include "generator/model/candidate.h"

namespace goldsmith::generator {

// Whether a blind answer says what the candidate's own answer says, and bears all of it out. This
// compares words, so it rejects some good rows; it asks no model, since one would pass nearly all.
bool answers_agree(const Candidate& candidate, const std::string& answer, const std::string& key,
                   const Corpus& corpus);

}  // namespace goldsmith::generator
