#include "schema/json_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "schema/json.h"

namespace goldsmith {

void write(std::string& out, std::string_view text) {
  constexpr std::string_view kEscaped = "\"\\\b\f\n\r\t";
  constexpr std::string_view kEscapes = "\"\\bfnrt";
  out += '"';
  for (;;) {
    const auto* special = std::ranges::find_if(
        text, [](unsigned char c) { return c < ' ' || c == '"' || c == '\\'; });
    out.append(text.data(), static_cast<std::size_t>(special - text.data()));
    if (special == text.end()) break;
    const std::size_t known = kEscaped.find(*special);
    out += known != std::string_view::npos ? std::string{'\\', kEscapes[known]}
                                           : fmt::format("\\u{:04x}", int{*special});
    text = {special + 1, text.end()};
  }
  out += '"';
}

void write(std::string& out, double number) { out += Json(number).dump(); }

std::string indented(std::string_view json) {
  std::string out;
  out.reserve(json.size() * 3 / 2);
  std::string new_line = "\n";
  while (!json.empty()) {
    const char c = json[0];
    const std::size_t length = c == '"' ? end_of_json_string(json, 0)
                               : json.starts_with("[]") || json.starts_with("{}") ? 2
                                                                                  : 1;
    if (c == ']' || c == '}') out += new_line.erase(new_line.size() - 2);
    out += json.substr(0, length);
    if (length == 1 && (c == '[' || c == '{')) out += new_line.append("  ");
    if (c == ',') out += new_line;
    if (c == ':') out += ' ';
    json.remove_prefix(length);
  }
  out += '\n';
  out.shrink_to_fit();
  return out;
}

}  // namespace goldsmith
