#include "schema/document_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace goldsmith {
namespace {

// Empty after the last part.
std::string_view without_first_folder(std::string_view path) {
  return contains(path, "/") ? path.substr(path.find('/') + 1) : "";
}

std::string_view look_up(const StringMap<std::string>& ids, std::string_view name) {
  const auto found = ids.find(name);
  return found == ids.end() ? std::string_view() : found->second;
}

}  // namespace

std::string as_doc_id(std::string_view name) {
  const std::size_t colon = name.find(':');
  if (colon != std::string_view::npos && std::ranges::all_of(name.substr(0, colon), is_letter) &&
      (colon == 1 || name.substr(colon).starts_with("://")))
    name.remove_prefix(colon + 1);
  std::string path = replace_all(name, "\\", "/");
  std::ranges::replace_if(
      path,
      [](char c) {
        return static_cast<unsigned char>(c) < ' ' || contains("\x7f?*:<>|\"", {&c, 1});
      },
      '_');
  std::vector<std::string> parts;
  for (const std::string_view part : split(path, '/')) {
    if (is_valid_doc_id(part)) parts.emplace_back(part);
  }
  return join(parts, "/");
}

std::string percent_encoded(std::string_view id) {
  std::string encoded;
  for (const char c : id) {
    const auto byte = static_cast<unsigned char>(c);
    const bool is_plain = byte > ' ' && byte < 0x7f && c != '"' && c != '%' && c != '#';
    encoded += is_plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

std::string percent_decoded(std::string_view id) {
  std::string decoded;
  for (std::size_t at = 0; at < id.size(); ++at) {
    unsigned char byte = 0;
    const char* code = id.data() + at + 1;
    const bool is_code = id[at] == '%' && at + 2 < id.size() &&
                         std::from_chars(code, code + 2, byte, 16).ptr == code + 2;
    decoded += is_code ? static_cast<char>(byte) : id[at];
    at += is_code ? 2 : 0;
  }
  return decoded;
}

DocumentNames::DocumentNames(std::span<const Document> documents) {
  for (const Document& document : documents) add(document.info);
}

void DocumentNames::add(const DocumentInfo& info) {
  whole_[info.id] = info.id;
  for (const std::string& alias : info.aliases) whole_.emplace(alias, info.id);
  for (std::string_view end = info.id; !end.empty(); end = without_first_folder(end)) {
    for (const std::string_view name : {end, end.substr(0, end.rfind('.'))}) {
      std::string& id = partial_.emplace(name, info.id).first->second;
      if (id != info.id) id.clear();
    }
  }
}

void DocumentNames::add_unstored(const std::string& id) {
  if (whole_.emplace(id, id).second && contains(id, ".")) add({.id = id});
}

std::string_view DocumentNames::resolve(std::string_view name) const {
  if (const auto id = look_up(whole_, name); !id.empty() || whole_.empty()) return id;
  const auto is_plain = [](char c) { return is_letter(c) || is_digit(c) || c == '-' || c == '_'; };
  if (std::ranges::all_of(name, is_plain)) return look_up(partial_, name);
  const std::string decoded = percent_decoded(name);
  for (const std::string& path : {decoded, as_doc_id(decoded), as_doc_id(split(decoded, '#')[0])}) {
    if (const auto id = look_up(whole_, path); !id.empty()) return id;
    if (const auto id = look_up(partial_, path); !id.empty()) return id;
    for (std::string_view end = path; !end.empty(); end = without_first_folder(end)) {
      // A bare number is the id of a record, not the end of a path.
      if (const auto id = look_up(whole_, end); !id.empty() && !std::ranges::all_of(end, is_digit))
        return id;
    }
  }
  return {};
}

}  // namespace goldsmith
