#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Writes JSON straight into a string, for the paths where building a tree would take most of the
// time. The bytes are those that nlohmann's dump() gives.
namespace goldsmith {

void write(std::string& out, std::string_view text);
void write(std::string& out, double number);

template <std::integral T>
void write(std::string& out, T number) {
  if constexpr (std::same_as<T, bool>) {
    out += number ? "true" : "false";
  } else {
    out += std::to_string(number);
  }
}

template <typename T>
void write(std::string& out, const std::vector<T>& items) {
  out += '[';
  for (const T& item : items) {
    if (&item != items.data()) out += ',';
    write(out, item);
  }
  out += ']';
}

// The object closes when this is destroyed.
class ObjectWriter {
 public:
  explicit ObjectWriter(std::string& out) : out_(out += '{') {}
  ObjectWriter(const ObjectWriter&) = delete;
  ~ObjectWriter() { out_ += '}'; }

  // Writes the name, for a value that the caller appends.
  std::string& key(std::string_view name) {
    return out_.append(out_.back() == '{' ? "\"" : ",\"").append(name).append("\":");
  }

  template <typename T>
  ObjectWriter& field(std::string_view name, const T& value) {
    write(key(name), value);
    return *this;
  }
  template <typename T>
  ObjectWriter& if_any(std::string_view name, const T& value) {
    return value == T{} ? *this : field(name, value);
  }
  template <typename T>
  ObjectWriter& if_any(std::string_view name, const std::optional<T>& value) {
    return value ? field(name, *value) : *this;
  }

 private:
  std::string& out_;
};

// JSON without white space, laid out with two spaces a level and a final newline.
std::string indented(std::string_view json);

}  // namespace goldsmith
