#pragma once

#include <string>

#include "generator/engine.h"

namespace goldsmith::generator {

// Why the row fails a check that needs no judgement, such as a quote that is not at its span;
// empty if it passes them all.
std::string mechanical_fault(const Row& row, const Corpus& corpus);

// Adds what follows from the corpus: topic, language, word overlap, search rank, and the other
// places that repeat the evidence word for word.
void add_labels(Row& row, PassageId passage, const Job& job);

}  // namespace goldsmith::generator
