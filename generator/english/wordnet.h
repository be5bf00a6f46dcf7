#pragma once

#include <cstdint>
#include <string_view>

// Princeton's WordNet 3.0, built into the binary from the system's package and searched in place.
// Words are in lower case.
namespace goldsmith::generator::wordnet {

enum class Part : std::uint8_t { noun, verb, adjective, adverb };

bool has(std::string_view lemma, Part part);

// The lemma of an irregular form, such as "took" or "children"; empty for any other word.
std::string_view irregular_verb(std::string_view form);
std::string_view irregular_noun(std::string_view form);

// How often WordNet's tagged texts use the lemma in each way.
struct Uses {
  int noun = 0;
  int verb = 0;
  int adjective = 0;
  int adverb = 0;
  int person = 0;  // Of those as a noun.
};
Uses uses(std::string_view lemma);

}  // namespace goldsmith::generator::wordnet
