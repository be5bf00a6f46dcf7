#pragma once

#include <string>
#include <vector>

#include "generator/model/prompts.h"
#include "llm/model.h"

namespace goldsmith::generator {

// What the user chose for a run with a model.
struct ModelSetup {
  llm::Model writer;
  llm::Model checker;
  Prompts prompts;
  std::string language;  // Empty for each document's own.
  std::string about;
  std::vector<std::string> examples;
};

// Real queries: a text file with one a line, JSON Lines, or a CSV file with a header.
// Throws InputError.
std::vector<std::string> read_examples(const fs::path& file, const std::string& encoding);

}  // namespace goldsmith::generator
