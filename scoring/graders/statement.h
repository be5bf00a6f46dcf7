#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "text/terms.h"

namespace goldsmith::scoring {

// What a text says, as far as its words show. Each list is a sorted set.
struct Statement {
  // "thirty" is 30, and "1,200" is 1200. Citation marks and list numbers are dropped.
  Statement(std::string_view text, const std::string& language);

  text::Terms terms;  // With the numbers and names.
  text::Terms numbers;
  text::Terms names;
  // Words of which one excludes the others of its set, such as "over" and "under", or two units.
  std::map<std::size_t, std::set<std::string_view>> choices;
  text::Terms denied;       // The words that a negation governs most closely,
  text::Terms near_denial;  // and those within a few words of one.
  text::Term opening = 0;   // Its first word, whose capital may or may not make it a name.
};

// A raw file wraps its lines, so only a blank line, a list mark or a table row keeps its break.
// What follows a "but" stands by itself.
std::string one_a_line(std::string_view text);

std::vector<Statement> statements_in(std::string_view text, const std::string& language);

// Whether the two count in different units of time or money, so that their numbers cannot be
// compared.
bool differ_in_unit(const Statement& a, const Statement& b);

// The share of `part` that is in `whole`; 0 if it is empty.
double share_in(const text::Terms& whole, const text::Terms& part);

// Whether `claim` repeats one of the `sources` but for a number, a name, a negation or an opposite,
// and agrees with none that it repeats as closely. Returns which; null if there is no such
// conflict. The `given` words, such as the question's, are not the claim's own.
const char* conflict_with(const std::vector<const Statement*>& sources, const Statement& claim,
                          const text::Terms& given);

}  // namespace goldsmith::scoring
