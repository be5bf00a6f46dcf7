#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace goldsmith::llm {

struct Provider;

struct Model {
  const Provider* provider = nullptr;
  std::string name;
  std::string base_url;  // Never stored: it may hold a secret, and it must not come from a dataset.

  // "openai:gpt-5-mini".
  [[nodiscard]] std::string label() const;
};

// Parses PROVIDER:NAME. Without `base_url`, the provider's usual variable or address is used.
// Throws InputError.
Model parse_model(std::string_view label, const std::string& base_url);

// One question to a model, to be answered by one JSON object.
struct Request {
  const Model* model = nullptr;
  std::string stage;  // For the accounts.
  std::string prompt;
  std::string schema;  // JSON Schema, in the subset that every provider takes.
};

struct Tokens {
  std::size_t input = 0;
  std::size_t output = 0;
};

// What a model said. It has been paid for, whatever it is worth.
struct Completion {
  enum class End : std::uint8_t { complete, cut_off, refused, other };

  std::string text;
  End end = End::complete;
  Tokens tokens;
};

}  // namespace goldsmith::llm
