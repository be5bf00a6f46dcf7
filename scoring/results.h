#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "schema/json.h"

namespace goldsmith::scoring {

// One thing to put to the application: a row, or one of its fixtures.
struct Case {
  Row row;  // For a fixture, with what holds for its contexts.
  std::string fixture;
  std::vector<std::string> contexts;
  bool is_live_extra = false;  // A regression or must-pass row beside a release.
};

// The row's id, with the fixture's name if there is one.
std::string key_of(const std::string& id, const std::string& fixture);

struct Retrieved {
  std::string doc;
  std::string text;
};

// What the application did with a case. A part that is absent was not recorded.
struct Result {
  std::string id;
  std::string fixture;
  std::optional<std::vector<Retrieved>> retrieved;
  std::optional<std::vector<std::string>> context;
  std::optional<std::string> answer;
  std::string error;
  // Its answers when it was handed what it had retrieved, and then the evidence.
  std::optional<std::string> answer_from_retrieved;
  std::optional<std::string> answer_from_gold;
  std::size_t line = 0;
};

// The first `cut` retrieved texts; nullopt if there is none.
std::optional<std::vector<std::string>> retrieved_texts(const Result& result, std::size_t cut);

// Throws InputError for a part of the wrong shape.
Result result_from(const Json& json);

// JSON Lines, a JSON array or a TREC run. Throws InputError, naming `path` and the line.
std::vector<Result> parse_results(const std::string& path, std::string_view content);

}  // namespace goldsmith::scoring
