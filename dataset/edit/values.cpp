#include "dataset/edit/values.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"

namespace goldsmith::dataset {
namespace {

constexpr std::string_view kTexts =
    "id kind question expect answer topic language status note failed_answer reviewer parent "
    "fingerprint";
constexpr std::string_view kFlags = "holdout seen_by_tuning must_pass";
constexpr std::string_view kPlaces = "evidence also_answered_by distractors suggestions";
constexpr std::string_view kOthers =
    "history assertions tags checks planted overlap search_rank metadata provenance";

Json as_number(const Json& value) {
  if (!value.is_string()) return value;
  const Json number = Json::parse(replace_all(value.get<std::string>(), ",", "."), nullptr, false);
  if (!number.is_number()) throw InputError("'{}' is not a number", as_text(value));
  return number;
}

Json as_turn(const Json& turn, std::size_t number) {
  if (!turn.is_object())
    return {{"role", number % 2 == 0 ? "user" : "assistant"}, {"content", as_text(turn)}};
  const std::string role = ascii_lower(as_text(member(turn, "role type")));
  return {{"role", role == "human" ? "user"
                   : role == "ai"  ? "assistant"
                                   : role},
          {"content", as_text(member(turn, "content text"))}};
}

// "30 days" and "contains:30 days" are the same.
Json as_assertion(const Json& value) {
  if (value.is_object()) return value;
  const std::string text = as_text(value);
  const std::string type = snake_case(text.substr(0, text.find(':')));
  if (!contains(text, ":") || std::ranges::count(kNames<Demand>, type) == 0)
    return {{"value", text}};
  return {{"type", type}, {"value", trim(text.substr(text.find(':') + 1))}};
}

}  // namespace

Json as_places(const Json& value) {
  Json places = Json::array();
  for (const Json& item : as_list(value)) {
    if (is_blank(item)) continue;
    Json& place = places.emplace_back(Json::object());
    place["quote"] = item.is_object() ? text::text_in(item) : as_text(item);
    if (!item.is_object()) continue;
    place["doc"] = text::document_named_in(item);
    place["start"] = as_number(member(item, "start start_index"));
    place["end"] = as_number(member(item, "end end_index"));
    place["grade"] = as_number(member(item, "grade relevance"));
    place["context"] = as_flag(member(item, "context"));
  }
  return places;
}

bool is_row_field(std::string_view name) {
  return one_of(name, kTexts) || one_of(name, kFlags) || one_of(name, kPlaces) ||
         one_of(name, kOthers);
}

Json as_field(std::string_view name, const Json& value) {
  try {
    if (one_of(name, kTexts)) return as_text(value);
    if (one_of(name, kFlags)) return as_flag(value);
    if (one_of(name, kPlaces)) return as_places(value);
    if (is_blank(value)) return nullptr;
    if (one_of(name, "overlap search_rank")) return as_number(value);
    if (one_of(name, "planted metadata provenance")) return unwrapped(value);
    Json list = as_list(value, one_of(name, "tags checks") ? ",;|\n" : "");
    for (std::size_t i = 0; i < list.size(); ++i) {
      list[i] = name == "history"      ? as_turn(list[i], i)
                : name == "assertions" ? as_assertion(list[i])
                                       : Json(as_text(list[i]));
    }
    return list;
  } catch (const InputError& error) {
    throw InputError("{}: {}", name, error.what());
  }
}

}  // namespace goldsmith::dataset
