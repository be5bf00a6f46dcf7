#pragma once

#include <string>

#include "generator/engine.h"

namespace goldsmith::generator {

// Why the row fails a check that needs no judgement, such as a quote that is not at its span;
// empty if it passes them all.
std::string mechanical_fault(const Row& row, const Corpus& corpus);

// A passage in which `rival` stands for `quote`, under the same headings. The sentences around the
// quote are left out, since they may lean on the true value in ways that we cannot see.
Planted plant(const Corpus& corpus, PassageId id, std::string_view quote, const std::string& rival);

// The reference answer of a contradictory row.
std::string disagreement(std::string_view one, std::string_view other, std::string_view language);

// Adds what follows from the corpus: topic, language, word overlap, search rank, and the other
// places that repeat the evidence word for word.
void add_labels(Row& row, PassageId passage, const Job& job);

}  // namespace goldsmith::generator
