#pragma once

#include <string>
#include <string_view>
#include <vector>

// ICU's segmentation, for any script. The results are views into `text`.
namespace goldsmith::text {

// Trimmed. Initials, common abbreviations and full stops inside `code` do not end a sentence.
std::vector<std::string_view> sentences(std::string_view text);

// Without punctuation and spaces.
std::vector<std::string_view> words(std::string_view text);

// The folded words, joined by spaces: equal for texts that differ only in case, spacing or
// punctuation. Symbols that change a meaning, as in "C++" or "-5", are kept.
std::string normal_form(std::string_view text);

// Whether the text ends in a question mark, in any script.
bool is_question(std::string_view text);

// Whether the text ends as a sentence does, in any script.
bool ends_sentence(std::string_view text);

}  // namespace goldsmith::text
