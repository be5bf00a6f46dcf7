#pragma once

#include <vector>

#include "generator/builtin/fact.h"

// What else the corpus says on a fact's subject and attribute.
namespace goldsmith::generator {

// The sentences, anywhere in the corpus, that give an amount for the same thing as the fact does,
// each as a fact with the same question.
std::vector<Fact> restatements(const Fact& fact, const Corpus& corpus);

// Whether two facts with the same question give the same answer.
bool agree(const Fact& a, const Fact& b);

// Whether two facts with the same question cannot both hold. Documents about two plans, two
// offices or two products may give different values without disagreeing.
bool conflict(const Fact& a, const Fact& b, const Corpus& corpus);

}  // namespace goldsmith::generator
