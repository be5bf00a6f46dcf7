#include "generator/read/template_tags.h"

#include <charconv>

#include "base/strings.h"
#include "generator/read/text_writer.h"
#include "text/regex.h"

namespace goldsmith::generator {
namespace {

// Noncharacters, which Unicode reserves for this kind of use.
constexpr std::string_view kOpen = "\uFDD0";
constexpr std::string_view kClose = "\uFDD1";

// What a reader of the published page would see in the tag's place, as far as we can know.
std::string prose_of(std::string_view tag, const StringMap<bool>& closed) {
  static const text::Regex kCall(R"(^\{(?:%-?|\{[<%])\s*(/?\w+)\s*(?:["']([\w -]+)["']\s*-?%\})?)");
  if (tag.starts_with("{#") || tag.starts_with("{/*") || tag.starts_with("{:")) return "";
  const text::Match call = kCall.find(tag);
  if (!call) return std::string(kGap);
  const std::string_view name = call[1];
  if (name.starts_with("end") || name.starts_with('/') || closed.contains(name) ||
      one_of(name, "else elsif elif when assign set include import image figure")) {
    return "";
  }
  return std::string(call[2].empty() ? kGap : call[2]);
}

}  // namespace

std::string TemplateTags::mask(std::string_view source) {
  static const text::Regex kTag(
      R"((?s:\{%-?\s*comment\s*-?%\}.*?\{%-?\s*endcomment\s*-?%\})|\{/\*[^`]*?\*/\})"
      R"(|\{%(?:[^`\n]|\n[^`\n])*?%\}|\{\{[^`\n]*?\}\}|\{#[^`\n]*?\}|\{:[^`\n]*?\})");
  static const text::Regex kEnd(R"(\{(?:%-?\s*end|\{[<%]\s*/)(\w+))");
  if (!contains(source, "{")) return std::string(source);
  StringMap<bool> closed;
  for (const text::Match& end : kEnd.find_all(source)) closed.emplace(end[1], true);
  return kTag.replace(source, [&](const text::Match& tag) {
    tags_.push_back({std::string(tag[0]), prose_of(tag[0], closed)});
    return std::string(kOpen) + std::to_string(tags_.size() - 1) + std::string(kClose);
  });
}

std::string TemplateTags::unmask(std::string_view masked, std::string Tag::* form) const {
  static const text::Regex kMask(std::string(kOpen) + R"((\d+))" + std::string(kClose));
  if (tags_.empty() || !contains(masked, kOpen)) return std::string(masked);
  return kMask.replace(masked, [&](const text::Match& mask) {
    std::size_t index = tags_.size();
    std::from_chars(mask[1].begin(), mask[1].end(), index);
    return index < tags_.size() ? tags_[index].*form : "";
  });
}

std::string TemplateTags::in_prose(std::string_view masked) const {
  return unmask(masked, &Tag::prose);
}

std::string TemplateTags::in_code(std::string_view masked) const {
  return unmask(masked, &Tag::source);
}

}  // namespace goldsmith::generator
