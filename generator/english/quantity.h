#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "generator/english/tokens.h"

namespace goldsmith::generator::english {

enum class Measure : std::uint8_t { time, money, size, count };

// A number and what it counts, with any bound before it: "up to 30 business days".
struct Quantity {
  std::size_t begin = 0;  // Indices into the phrase that it was found in.
  std::size_t end = 0;
  const Token* number = nullptr;
  Phrase unit;
  Measure measure = Measure::count;
  bool is_bounded = false;
};

// The only quantity in the phrase. nullopt for none, for several and for a range.
std::optional<Quantity> sole_quantity(Phrase phrase);

bool is_year(const Token& token);
bool is_month(const Token& token);

// Another believable value, written the same way: "30" gives "45", "$1,200" gives "$1,800".
std::string rival_number(std::string_view number, std::uint64_t seed);
std::string rival_year(std::string_view year, std::uint64_t seed);

// What a number is worth, in digits or in words.
double value_of(std::string_view number);

}  // namespace goldsmith::generator::english
