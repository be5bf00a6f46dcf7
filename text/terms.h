#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace goldsmith::text {

// The hash of a word's folded stem. Hashes need no shared vocabulary, so threads never wait on one.
using Term = std::uint32_t;
using Terms = std::vector<Term>;

// Appends the terms of `text` in order. English function words have none.
void append_terms(std::string_view text, std::string_view language, Terms& terms);

// The distinct terms of `text`, sorted.
Terms term_set(std::string_view text, std::string_view language);

// Of a folded word.
std::string english_stem(std::string_view word);

// These take sorted sets.
std::size_t count_shared(const Terms& a, const Terms& b);
Terms united(const Terms& a, const Terms& b);
Terms without(const Terms& terms, const Terms& removed);

// Whether a lower-case word is an English article, pronoun, preposition, auxiliary or the like.
bool is_function_word(std::string_view word);

}  // namespace goldsmith::text
