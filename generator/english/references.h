#pragma once

#include "generator/english/tokens.h"
#include "text/terms.h"

// Finds words that point at something which only a reader of the passage could know.
namespace goldsmith::generator::english {

// A pronoun or a pointer with nothing in the phrase to point to: "this", "it", "the above".
bool has_loose_pointer(Phrase question);

// "The form", where neither the question nor the document's `subject` says which.
bool has_loose_definite(Phrase question, const text::Terms& subject);

// Made-up names of sample code, and punctuation that was cut off from its other half.
bool has_debris(Phrase question);

// Whether an answer only sends the reader somewhere else.
bool points_elsewhere(Phrase answer);

}  // namespace goldsmith::generator::english
