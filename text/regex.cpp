#include "text/regex.h"

#include <re2/re2.h>

#include "base/error.h"

namespace goldsmith::text {
namespace {

re2::StringPiece piece(std::string_view text) { return {text.data(), text.size()}; }

}  // namespace

Regex::Regex(std::string_view expression)
    : compiled_(std::make_shared<const RE2>(piece(expression), RE2::Quiet)) {
  if (!compiled_->ok()) throw InputError("bad pattern: {}", compiled_->error());
}

bool Regex::found_in(std::string_view text) const {
  return compiled_->Match(piece(text), 0, text.size(), RE2::UNANCHORED, nullptr, 0);
}

Match Regex::find(std::string_view text, std::size_t from) const {
  const int count = compiled_->NumberOfCapturingGroups() + 1;
  std::vector<re2::StringPiece> groups(static_cast<std::size_t>(count));
  Match match;
  if (compiled_->Match(piece(text), from, text.size(), RE2::UNANCHORED, groups.data(), count)) {
    for (const auto& group : groups) match.groups.emplace_back(group.data(), group.size());
  }
  return match;
}

std::vector<Match> Regex::find_all(std::string_view text) const {
  std::vector<Match> matches;
  for (std::size_t from = 0; from < text.size();) {
    Match match = find(text, from);
    if (!match) break;
    from = end_in(text, match[0]) + (match[0].empty() ? 1 : 0);
    matches.push_back(std::move(match));
  }
  return matches;
}

std::string Regex::replace(std::string_view text, std::string_view rewrite) const {
  std::string result(text);
  RE2::GlobalReplace(&result, *compiled_, piece(rewrite));
  return result;
}

std::string Regex::replace(std::string_view text,
                           const std::function<std::string(const Match&)>& rewrite) const {
  std::string result;
  std::size_t copied = 0;
  for (const Match& match : find_all(text)) {
    result.append(text.substr(copied, begin_in(text, match[0]) - copied)).append(rewrite(match));
    copied = end_in(text, match[0]);
  }
  return result.append(text.substr(copied));
}

std::string Regex::quote(std::string_view literal) { return RE2::QuoteMeta(piece(literal)); }

}  // namespace goldsmith::text
