#pragma once

#include <string>
#include <string_view>
#include <vector>

// Finds personal values by their form, and by the words before them. docs/redaction.md lists them.
namespace goldsmith::traces {

struct Found {
  std::string_view value;  // A view into the text.
  std::string kind;
  bool is_guess = false;  // It is only long and random, as the id of anything may be.
};

// Earlier ones are surer, and they may overlap.
std::vector<Found> values_in(std::string_view text);

// Phone, card, bank and identity numbers. Dates, prices and versions are passed over.
void find_numbers(std::string_view text, std::vector<Found>& found);

// Whether `part` of the text neither starts nor ends inside a word.
bool stands_apart(std::string_view text, std::string_view part);

// The last few words before `part`.
std::string_view lead_up_to(std::string_view text, std::string_view part);

}  // namespace goldsmith::traces
