#include "scoring/results.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/parallel.h"
#include "base/strings.h"
#include "schema/document_names.h"
#include "text/loose_json.h"
#include "text/values.h"

namespace goldsmith::scoring {
namespace {

using text::as_text;
using text::member;

Retrieved retrieved_from(const Json& item) {
  if (!item.is_object()) return {"", as_text(item)};
  Retrieved retrieved{text::document_named_in(item), text::text_in(item)};
  if (retrieved.doc.empty()) retrieved.doc = as_text(member(item, "id"));
  if (retrieved.doc.empty() && retrieved.text.empty() && !item.contains("text"))
    throw InputError("an item of 'retrieved' or 'context' has neither 'text' nor 'doc'");
  return retrieved;
}

// Unlike member(), it tells an empty list or text from none.
const Json* part_of(const Json& json, const char* name) {
  const auto part = json.find(name);
  return part == json.end() || part->is_null() ? nullptr : &*part;
}

std::vector<Retrieved> items_of(const Json& part) {
  if (!part.is_array()) return {retrieved_from(part)};
  std::vector<Retrieved> items;
  items.reserve(part.size());
  for (const Json& item : part) items.push_back(retrieved_from(item));
  return items;
}

struct Ranked {
  double score;
  std::string_view doc;

  auto operator<=>(const Ranked&) const = default;
};

// As in trec_eval, the rank column is ignored: the order is by score, then by id, both descending.
std::vector<Result> parse_trec_run(const std::string& path,
                                   const std::vector<std::string_view>& lines) {
  std::vector<Result> results;
  std::vector<std::vector<Ranked>> rankings;
  StringMap<std::size_t> numbers;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    std::array<std::string_view, 5> fields;
    const char* at = lines[i].begin();
    for (std::string_view& field : fields) {
      const char* begin = std::find_if_not(at, lines[i].end(), is_space);
      field = {begin, at = std::find_if(begin, lines[i].end(), is_space)};
    }
    if (fields[0].empty() || fields[0].starts_with('#')) continue;
    Ranked ranked{NAN, fields[2]};
    if (std::from_chars(fields[4].begin(), fields[4].end(), ranked.score).ptr != fields[4].end() ||
        std::isnan(ranked.score))
      throw InputError(
          "{}: line {}: expected a JSON object, or TREC's 'query Q0 document rank score tag'", path,
          i + 1);
    auto known = numbers.find(fields[0]);
    if (known == numbers.end()) {
      known = numbers.emplace(fields[0], results.size()).first;
      results.push_back({.id = percent_decoded(fields[0]), .line = i + 1});
      rankings.emplace_back();
    }
    rankings[known->second].push_back(ranked);
  }
  parallel_for(results.size(), [&](std::size_t i) {
    std::ranges::sort(rankings[i], std::greater{});
    std::vector<Retrieved>& retrieved = results[i].retrieved.emplace();
    retrieved.reserve(rankings[i].size());
    for (const Ranked& ranked : rankings[i]) retrieved.push_back({std::string(ranked.doc)});
  });
  return results;
}

}  // namespace

std::string key_of(const std::string& id, const std::string& fixture) {
  return fixture.empty() ? id : id + ":" + fixture;
}

std::optional<std::vector<std::string>> retrieved_texts(const Result& result, std::size_t cut) {
  if (!result.retrieved) return std::nullopt;
  std::vector<std::string> texts;
  for (const Retrieved& chunk : *result.retrieved) {
    if (texts.size() < cut && !chunk.text.empty()) texts.push_back(chunk.text);
  }
  return texts.empty() ? std::nullopt : std::optional(std::move(texts));
}

Result result_from(const Json& json) {
  Result result{.id = as_text(member(json, "id")),
                .fixture = as_text(member(json, "fixture")),
                .error = as_text(member(json, "error"))};
  if (result.id.empty()) throw InputError("expected an object with the row's 'id'");
  if (const Json* retrieved = part_of(json, "retrieved")) result.retrieved = items_of(*retrieved);
  if (const Json* context = part_of(json, "context")) {
    result.context.emplace();
    for (Retrieved& item : items_of(*context)) result.context->push_back(std::move(item.text));
  }
  const auto answer_in = [](const Json& object, const char* name) {
    const Json* answer = part_of(object, name);
    return answer == nullptr ? std::nullopt : std::optional(as_text(*answer));
  };
  result.answer = answer_in(json, "answer");
  result.answer_from_retrieved = answer_in(member(json, "replay"), "retrieved");
  result.answer_from_gold = answer_in(member(json, "replay"), "gold");
  return result;
}

std::vector<Result> parse_results(const std::string& path, std::string_view content) {
  std::vector<Result> results;
  if (trim(content).starts_with('[')) {
    try {
      for (const Json& item : text::parse_loose_json(content))
        results.emplace_back(result_from(item)).line = 1;
    } catch (const InputError& error) {
      throw InputError("{}: item {}: {}", path, results.size() + 1, error.what());
    }
    return results;
  }
  const std::vector<std::string_view> lines = split(content, '\n');
  if (!trim(content).starts_with('{')) return parse_trec_run(path, lines);
  results.resize(lines.size());
  std::vector<std::string> errors(lines.size());
  parallel_for(lines.size(), [&](std::size_t i) {
    try {
      if (!trim(lines[i]).empty()) results[i] = result_from(text::parse_loose_json(lines[i]));
      results[i].line = i + 1;
    } catch (const InputError& error) {
      errors[i] = fmt::format("{}: line {}: {}", path, i + 1, error.what());
    }
  });
  std::erase(errors, "");
  if (!errors.empty()) throw InputError("{}", errors[0]);
  std::erase_if(results, [](const Result& result) { return result.id.empty(); });
  return results;
}

}  // namespace goldsmith::scoring
