#pragma once

#include <simdjson.h>

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "schema/names.h"

// Reads stored JSON into the value types, for the files of schema/ alone.
namespace goldsmith {

using Element = simdjson::dom::element;

// Valid until this thread parses again. Throws InputError, with the line, for bad JSON.
Element parse_element(std::string_view json);

// Each throws InputError for a value of another type.
void read(Element json, std::string& value);
void read(Element json, bool& value);
void read(Element json, int& value);
void read(Element json, std::size_t& value);
void read(Element json, double& value);

template <typename Enum>
  requires std::is_enum_v<Enum>
void read(Element json, Enum& value) {
  std::string name;
  read(json, name);
  value = parse_name<Enum>(name);
}

template <typename T>
void read(Element json, std::optional<T>& value) {
  read(json, value.emplace());
}

template <typename T>
void read(Element json, std::vector<T>& values) {
  simdjson::dom::array items;
  if (json.get(items) != simdjson::SUCCESS) throw InputError("expected an array");
  values.reserve(items.size());
  for (const Element item : items) read(item, values.emplace_back());
}

// Reads an object's fields and insists that none is left over: rewriting a file would drop it.
class Fields {
 public:
  explicit Fields(Element json);

  // nullopt if the field is absent or null.
  std::optional<Element> take(std::string_view name);

  // Leaves `value` as it is, and returns false, when the field is absent or null.
  template <typename T>
  bool take(std::string_view name, T& value) {
    const std::optional<Element> field = take(name);
    try {
      if (field) read(*field, value);
    } catch (const InputError& error) {
      throw InputError("{}: {}", name, error.what());
    }
    return field.has_value();
  }

  void finish() const;

 private:
  std::vector<simdjson::dom::key_value_pair> left_;
  std::array<const char*, 32> known_;
  std::size_t asked_ = 0;
};

template <typename T>
std::vector<T> parse_array_file(std::string_view path, std::string_view content) {
  std::vector<T> items;
  try {
    simdjson::dom::array array;
    if (parse_element(content).get(array) != simdjson::SUCCESS)
      throw InputError("the file must hold one JSON array");
    items.reserve(array.size());
    for (const Element item : array) read(item, items.emplace_back());
  } catch (const InputError& error) {
    throw InputError("{}: {}{}", path, items.empty() ? "" : fmt::format("item {}: ", items.size()),
                     error.what());
  }
  return items;
}

}  // namespace goldsmith
