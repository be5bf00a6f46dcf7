#pragma once

#include <nlohmann/json.hpp>

#include "traces/span.h"

// Inputs and outputs, in whatever shape the application or its framework gave them.
namespace goldsmith::traces {

// A value that may be JSON or a Python literal inside a string, even twice over. It must not
// outlive the value.
class Opened {
 public:
  explicit Opened(const Json& value);

  const Json& operator*() const { return inner_ ? *inner_ : outer_; }
  const Json* operator->() const { return &**this; }

 private:
  const Json& outer_;
  std::optional<Json> inner_;
};

// Whether a tool has cut it short, so that it does not parse.
bool is_cut_json(std::string_view text);

// Of a string, or of a message's parts.
std::string text_of_parts(const Json& content);

// A question, a list of messages, or a map that holds one.
void read_input(const Json& input, Span& span);

// The answer or, for a span that searches, its documents. Call it once the span has its role and
// name.
void read_output(const Json& output, Span& span);

void read_documents(const Json& documents, Span& span);

// The text of a reply. Empty if there is none.
std::string answer_in(const Json& output);

}  // namespace goldsmith::traces
