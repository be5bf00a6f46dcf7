#include "dataset/edit/values.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"
#include "text/loose_json.h"
#include "text/unicode.h"

namespace goldsmith::dataset {
namespace {

constexpr std::string_view kTexts =
    "id kind question expect answer topic language status note parent fingerprint";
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

std::string snake_case(std::string_view name) {
  std::string snake;
  char before = ' ';
  for (const char c : name) {
    const bool is_kept = is_letter(c) || is_digit(c) || static_cast<unsigned char>(c) >= 0x80;
    if ((!is_kept || (is_upper(c) && is_lower(before))) && !snake.ends_with('_')) snake += '_';
    if (is_kept) snake += c;
    before = c;
  }
  return text::fold(trim(snake, "_"));
}

bool is_blank(const Json& value) {
  return value.is_string() ? trim(value.get_ref<const std::string&>()).empty() : value.empty();
}

Json unwrapped(const Json& value) {
  if (!value.is_string()) return value;
  std::optional<Json> structure = text::structure_in(value.get_ref<const std::string&>());
  return structure ? Json(std::move(*structure)) : value;
}

const Json& member(const Json& object, std::string_view names) {
  static const Json kNull;
  if (!object.is_object()) return kNull;
  for (const std::string_view name : split(names, ' ')) {
    if (const auto found = object.find(name); found != object.end() && !is_blank(*found))
      return *found;
  }
  return kNull;
}

std::string as_text(const Json& value) {
  return value.is_string() ? value.get<std::string>() : value.is_null() ? "" : value.dump();
}

bool as_flag(const Json& value) {
  const std::string word = text::fold(trim(as_text(value)));
  if (one_of(word, "true yes y t x 1 1.0 ja oui sí wahr vrai verdadero ✓ ✔")) return true;
  if (word.empty() || one_of(word, "false no n f - 0 0.0 nein non falsch faux falso")) return false;
  throw InputError("'{}' is neither true nor false", as_text(value));
}

Json as_list(const Json& value, std::string_view separators) {
  Json list = unwrapped(value);
  if (list.is_array() || is_blank(list)) return list.is_array() ? list : Json::array();
  if (!list.is_string() || separators.empty()) return Json::array({list});
  std::string text = list.get<std::string>();
  std::ranges::replace_if(
      text, [&](char c) { return contains(separators, {&c, 1}); }, separators[0]);
  list = Json::array();
  for (const std::string_view item : split(text, separators[0])) {
    if (!trim(item).empty()) list.push_back(trim(item));
  }
  return list;
}

Json as_places(const Json& value) {
  constexpr std::string_view kDocument =
      "doc doc_id document source source_file file_path file_name file path url";
  Json places = Json::array();
  for (const Json& item : as_list(value)) {
    if (is_blank(item)) continue;
    Json& place = places.emplace_back(Json::object());
    place["quote"] = as_text(
        item.is_object() ? member(item, "quote text content page_content pageContent") : item);
    if (!item.is_object()) continue;
    place["doc"] = as_text(
        member(is_blank(member(item, kDocument)) ? member(item, "metadata") : item, kDocument));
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
