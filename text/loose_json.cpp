#include "text/loose_json.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"

namespace goldsmith::text {
namespace {

std::string wide_escape(std::string_view digits) {
  unsigned point = 0;
  std::from_chars(digits.begin(), digits.end(), point, 16);
  if (point < 0x10000) return fmt::format("\\u{:04x}", point);
  return fmt::format("\\u{:04x}\\u{:04x}", 0xd7c0 + (point >> 10U), 0xdc00 + (point & 0x3ffU));
}

// Takes one string, in either kind of quotes, off `text`.
void translate_string(std::string_view& text, std::string& json) {
  const char quote = text[0];
  json += '"';
  std::size_t at = 1;
  for (; at < text.size() && text[at] != quote; ++at) {
    const char c = text[at];
    if (c == '\\' && at + 1 < text.size()) {
      const char code = text[++at];
      const std::size_t digits = code == 'x' ? 2 : code == 'U' ? 8 : 0;
      json += digits > 0     ? wide_escape(text.substr(at + 1, digits))
              : code == '\'' ? "'"
                             : std::string{c, code};
      at += digits;
    } else if (c == '"' || static_cast<unsigned char>(c) < ' ') {
      json += fmt::format("\\u{:04x}", int{c});
    } else {
      json += c;
    }
  }
  if (at < text.size()) json += '"';
  text.remove_prefix(std::min(at + 1, text.size()));
}

std::string as_json(std::string_view text) {
  std::string json;
  while (!text.empty()) {
    if (text[0] == '"' || text[0] == '\'') {
      // NumPy prints no commas between items.
      if (trim_end(json, " \n").ends_with('"') && is_space(json.back()) && text[0] == '\'')
        json += ',';
      translate_string(text, json);
      continue;
    }
    const std::string_view word(text.begin(), std::ranges::find_if_not(text, is_letter));
    const std::string_view token = word.empty() ? text.substr(0, 1) : word;
    if (one_of(token, ") ] }") && trim_end(json, " \n").ends_with(','))
      json.resize(json.rfind(','));
    json += one_of(token, "None nan NaN") ? "null"
            : token == "True"             ? "true"
            : token == "False"            ? "false"
            : token == "("                ? "["
            : token == ")"                ? "]"
                                          : token;
    text.remove_prefix(token.size());
  }
  return json;
}

}  // namespace

Json parse_loose_json(std::string_view text) {
  try {
    return parse_json(text);
  } catch (const InputError&) {
    const std::string json = as_json(text);
    if (!Json::accept(json)) throw;
    return parse_json(json);
  }
}

std::optional<Json> structure_in(std::string_view cell) {
  cell = trim(cell);
  if (!(cell.starts_with('[') && cell.ends_with(']')) &&
      !(cell.starts_with('{') && cell.ends_with('}')))
    return std::nullopt;
  const std::string json = as_json(cell);
  return Json::accept(json) ? std::optional<Json>(std::in_place, parse_json(json)) : std::nullopt;
}

}  // namespace goldsmith::text
