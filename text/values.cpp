#include "text/values.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"
#include "text/loose_json.h"
#include "text/unicode.h"

namespace goldsmith::text {

std::string snake_case(std::string_view name) {
  std::string snake;
  char before = ' ';
  for (const char c : name) {
    const bool is_kept = is_letter(c) || is_digit(c) || static_cast<unsigned char>(c) >= 0x80;
    if ((!is_kept || (is_upper(c) && is_lower(before))) && !snake.ends_with('_')) snake += '_';
    if (is_kept) snake += c;
    before = c;
  }
  return fold(trim(snake, "_"));
}

bool is_blank(const Json& value) {
  return value.is_string() ? trim(value.get_ref<const std::string&>()).empty() : value.empty();
}

Json unwrapped(const Json& value) {
  if (!value.is_string()) return value;
  std::optional<Json> structure = structure_in(value.get_ref<const std::string&>());
  return structure ? Json(std::move(*structure)) : value;
}

const Json& member(const Json& object, std::string_view names) {
  static const Json kNull;
  if (!object.is_object()) return kNull;
  while (!names.empty()) {
    const std::string_view name = names.substr(0, names.find(' '));
    if (const auto found = object.find(name); found != object.end() && !is_blank(*found))
      return *found;
    names.remove_prefix(std::min(name.size() + 1, names.size()));
  }
  return kNull;
}

std::string as_text(const Json& value) {
  return value.is_string() ? value.get<std::string>() : value.is_null() ? "" : value.dump();
}

bool as_flag(const Json& value) {
  const std::string word = fold(trim(as_text(value)));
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

std::string text_in(const Json& passage) {
  return as_text(member(passage, "quote text content page_content pageContent"));
}

std::string document_named_in(const Json& passage) {
  constexpr std::string_view kNames =
      "doc doc_id document source source_file file_path file_name file path url";
  for (const Json* holder : {&passage, &member(passage, "metadata")}) {
    for (const std::string_view key : split(kNames, ' ')) {
      if (const Json& name = member(*holder, key); name.is_string() || name.is_number())
        return as_text(name);
    }
  }
  return "";
}

}  // namespace goldsmith::text
