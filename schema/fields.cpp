#include "schema/fields.h"

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "schema/json.h"

namespace goldsmith {
namespace {

template <typename T>
T as(Element json, const char* complaint) {
  T value{};
  if (json.get(value) != simdjson::SUCCESS) throw InputError("{}", complaint);
  return value;
}

// Several times slower than simdjson, but it can say where a fault is.
Json parse_slowly(std::string_view text) {
  // The parser's own callback could count this, but takes quadratic time on long arrays.
  int depth = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    depth += c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0;
    if (depth > kDeepestNesting) throw InputError("nested deeper than {} levels", kDeepestNesting);
    at = c == '"' ? end_of_json_string(text, at) : at + 1;
  }
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    // Without the library's prefix, and without its quote of the user's text.
    const std::string_view message = error.what();
    const std::size_t begin = message.find("] ") + 2;
    throw InputError("{}", message.substr(begin, message.find("; last read") - begin));
  }
}

simdjson::error_code parse_quickly(std::string_view json, Element& element) {
  thread_local simdjson::dom::parser parser;
  if (json.starts_with("\xEF\xBB\xBF")) json.remove_prefix(3);
  if (parser.max_depth() != kDeepestNesting &&
      parser.allocate(0, kDeepestNesting) != simdjson::SUCCESS)
    return simdjson::MEMALLOC;
  return parser.parse(json.empty() ? "" : json.data(), json.size()).get(element);
}

Json tree_of(Element element) {
  Json json;
  if (simdjson::dom::object object; element.get(object) == simdjson::SUCCESS) {
    json = Json::object();
    json.get_ref<Json::object_t&>().reserve(object.size());
    for (const simdjson::dom::key_value_pair field : object)
      json[std::string(field.key)] = tree_of(field.value);
  } else if (simdjson::dom::array array; element.get(array) == simdjson::SUCCESS) {
    json = Json::array();
    for (const Element item : array) json.push_back(tree_of(item));
  } else if (!element.is_null()) {
    json = element.is_string()   ? Json(as<std::string_view>(element, ""))
           : element.is_bool()   ? Json(as<bool>(element, ""))
           : element.is_uint64() ? Json(as<std::uint64_t>(element, ""))
           : element.is_int64()  ? Json(as<std::int64_t>(element, ""))
                                 : Json(as<double>(element, ""));
  }
  return json;
}

}  // namespace

Json parse_json(std::string_view text) {
  Element element;
  return parse_quickly(text, element) == simdjson::SUCCESS ? tree_of(element) : parse_slowly(text);
}

Element parse_element(std::string_view json) {
  Element element;
  const simdjson::error_code error = parse_quickly(json, element);
  if (error == simdjson::SUCCESS) return element;
  if (const std::size_t marker = json.find("\n<<<<<<<"); marker != std::string_view::npos) {
    throw InputError("line {} has git's conflict markers. Keep one side, and delete them.",
                     std::ranges::count(json.substr(0, marker), '\n') + 2);
  }
  parse_slowly(json);
  throw InputError("{}", error == simdjson::NUMBER_ERROR
                             ? "a number is too large to keep exactly; put it in quotes"
                             : simdjson::error_message(error));
}

void read(Element json, std::string& value) {
  value = as<std::string_view>(json, "type must be string");
}

void read(Element json, bool& value) { value = as<bool>(json, "type must be boolean"); }

void read(Element json, int& value) {
  const auto number = as<double>(json, "type must be number");
  if (std::abs(number) > std::numeric_limits<int>::max()) throw InputError("it is too large");
  value = static_cast<int>(number);
}

void read(Element json, std::size_t& value) {
  value = as<std::uint64_t>(json, "expected a whole number from 0 up");
}

void read(Element json, double& value) { value = as<double>(json, "type must be number"); }

Fields::Fields(Element json) {
  const auto object = as<simdjson::dom::object>(json, "expected an object");
  left_.reserve(object.size());
  for (const simdjson::dom::key_value_pair field : object) left_.push_back(field);
}

std::optional<Element> Fields::take(std::string_view name) {
  known_.at(asked_++) = name.data();
  std::optional<Element> found;
  for (simdjson::dom::key_value_pair& field : left_) {
    if (field.key != name) continue;
    found = field.value.is_null() ? std::nullopt : std::optional(field.value);
    field.key = {};
  }
  return found;
}

void Fields::finish() const {
  for (const simdjson::dom::key_value_pair& field : left_) {
    if (field.key.data() == nullptr) continue;
    throw InputError("unknown field '{}' (known: {})", field.key,
                     join({known_.data(), known_.data() + asked_}, " "));
  }
}

}  // namespace goldsmith
