#pragma once

#include <memory>

#include "scoring/graders/statement.h"

namespace goldsmith::scoring {

// A passage of context, read for what it says.
struct SourceText {
  std::vector<Statement> sentences;
  text::Terms terms;
};

// The same passages are retrieved again and again, so the first 16 MB of them are read only once.
// Safe on any thread.
std::shared_ptr<const SourceText> read_source(std::string_view passage,
                                              const std::string& language);

}  // namespace goldsmith::scoring
