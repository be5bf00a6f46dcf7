#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generator/english/clause.h"

namespace goldsmith::generator::english {

// A sentence, taken apart as far as we safely can. Its phrases point into `tokens`.
struct Sentence {
  Sentence(std::string_view source, std::string_view surroundings);
  Sentence(const Sentence&) = delete;
  Sentence(Sentence&&) = default;

  std::string_view text;  // Without any "However," or "Note that" at its start.
  std::vector<Token> tokens;
  Phrase intro;  // What stands before the main clause and its comma: "If you lose a badge".
  Phrase main;
  std::optional<Clause> clause;  // Of `main`.
  bool follows_on = false;       // It began with "However", "Also" or the like.
  bool objects = false;          // With "However" or "But".

  [[nodiscard]] std::string as_answer() const;
  // The question after the sentence's own intro, which limits the question as it limits the claim.
  // Empty if the intro does something else, such as look back.
  [[nodiscard]] std::string introduced(const std::string& question) const;
};

}  // namespace goldsmith::generator::english
