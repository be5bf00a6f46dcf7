#pragma once

#include <span>

#include "generator/corpus/leads.h"
#include "llm/client.h"

namespace goldsmith::generator {

// A question from outside, with the passages that may answer it.
struct Unlabelled {
  Row* row;
  std::string question;  // With what a follow-up needs.
  std::vector<Lead> leads;
};

// Has a model answer each question from the corpus, or find it unanswerable, and puts that through
// the blind check. A row gets the label only if it passes.
void propose_labels(std::span<const Unlabelled> questions, const Corpus& corpus,
                    const llm::Model& model, llm::Client& client);

}  // namespace goldsmith::generator
