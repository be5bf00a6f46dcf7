#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "schema/row.h"

// When two of people's questions are one. All of these take redacted text.
namespace goldsmith::dataset {

// Whether it may need the turns before it: it has a word such as "that", or is not English.
bool may_follow_up(std::string_view question);

// Equal whatever the case, punctuation, inflection, articles, greeting and self-introduction. The
// history counts only for a follow-up.
std::uint64_t gist_of(std::string_view question, const std::vector<Turn>& history);

// What to search the corpus for: the sentences that ask and, for a follow-up, the question before.
std::string query_of(std::string_view question, const std::vector<Turn>& history);

}  // namespace goldsmith::dataset
