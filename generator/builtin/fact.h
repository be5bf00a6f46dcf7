#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generator/corpus/corpus.h"
#include "text/regex.h"

namespace goldsmith::generator {

// The single value that a fact turns on, and another of the same type that would deny it.
struct Claim {
  std::string_view stated;  // A view into the fact's quote.
  std::string rival;
  bool is_polarity = false;   // "cannot" against "can", rather than one value against another.
  const char* end = nullptr;  // Where the claim ends, if the quote goes on.
};

// What makes a question unanswerable: no passage about `subject` may match `cue`.
struct Absence {
  std::string subject;
  const text::Regex* cue = nullptr;
  std::string_view probe;  // The form of the question.
};

// A question drafted from one passage, with what is needed to evolve it into other kinds.
// A pattern fills in only what it knows.
struct Fact {
  Kind kind = Kind::factual;
  std::string question;
  std::string answer;
  std::vector<std::string_view> quotes;  // Views into the document.
  double quality = 0;                    // From 0 to 1. It orders drafts and means no more.
  std::string_view pattern;
  PassageId passage = 0;

  std::optional<Claim> claim;
  std::optional<Absence> absence;
  std::string false_question;  // One that assumes what the quote refutes.
  std::string verb;            // The question's main verb, where it stands in its base form.

  std::string term;         // What a definition defines, or what a table row is about.
  std::string description;  // A noun phrase that could stand for the term.
  std::string attribute;    // The table column.
  std::string event;        // "the Normans conquered Sicily", dated by the answer.
  std::string_view unique;  // Text that the document must hold only once: a table row's key.
};

}  // namespace goldsmith::generator
