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

}  // namespace

Element parse_element(std::string_view json) {
  thread_local simdjson::dom::parser parser;
  if (json.starts_with("\xEF\xBB\xBF")) json.remove_prefix(3);
  Element element;
  simdjson::error_code error = simdjson::SUCCESS;
  if (parser.max_depth() != kDeepestNesting) error = parser.allocate(0, kDeepestNesting);
  if (error == simdjson::SUCCESS) error = parser.parse(json.data(), json.size()).get(element);
  if (error == simdjson::SUCCESS) return element;
  if (const std::size_t marker = json.find("\n<<<<<<<"); marker != std::string_view::npos) {
    throw InputError("line {} has git's conflict markers. Keep one side, and delete them.",
                     std::ranges::count(json.substr(0, marker), '\n') + 2);
  }
  parse_json(json);  // This parser can say where the fault is.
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
