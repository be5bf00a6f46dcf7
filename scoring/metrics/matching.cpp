#include "scoring/metrics/matching.h"

#include <algorithm>
#include <bitset>
#include <cstring>

#include "base/strings.h"
#include "generator/read/text_writer.h"
#include "text/quote_finder.h"
#include "text/regex.h"

namespace goldsmith::scoring {
namespace {

constexpr std::size_t kRealPart = 20;
constexpr std::size_t kGram = 12;

// Tags, link targets, images, entities, template tags and the roles of reStructuredText.
std::string without_markup(std::string_view chunk) {
  static const text::Regex kMarkup(
      R"(<[/!]?[A-Za-z-][^<>]*>|!\[[^\]]*\]\([^)]*\)|\]\((?:\{[{%][^}]*\}|[^()]|\([^()]*\))*\)|\]\[[^\]]*\]|&#?\w+;|\{[{%#][^{}]*\}\}?|:[a-z:]+:`(?:~[\w.]*\.)?)");
  return kMarkup.replace(chunk, " ");
}

// The halves of a tag, link or entity that the chunker cut through.
std::string without_cut_markup(std::string_view chunk) {
  static const text::Regex kCut(
      R"(^[a-z]*:`(?:~[\w.]*\.)?|:[a-z]+:?(?:`~[\w.]*)?$|^[^<>]*>|^\S*\)|^#?\w*;|<[^<>]*$|\]\((?:[^()]|\([^()]*\)?)*$|&#?\w*$|\{[{%][^}]*$|^[^{}]*[%}]\}\S*)");
  return without_markup(kCut.replace(chunk, " "));
}

using Range = std::pair<std::size_t, std::size_t>;

bool has(std::string_view text, std::string_view part) {
  return ::memmem(text.data(), text.size(), part.data(), part.size()) != nullptr;
}

// The length of the longest end of `first` that is the start of `second`.
std::size_t overlap(std::string_view first, std::string_view second) {
  for (std::size_t at = first.size() - std::min(first.size(), second.size());
       (at = first.find(second[0], at)) != std::string_view::npos; ++at) {
    if (second.starts_with(first.substr(at))) return first.size() - at;
  }
  return 0;
}

// A chunk holds all of a piece, or a part that runs to the chunk's own edge.
void add_exact(std::string_view piece, std::string_view chunk, std::vector<Range>& ranges) {
  if (chunk.empty()) return;
  if (has(chunk, piece)) {
    ranges.emplace_back(0, piece.size());
  } else if (const std::size_t at = piece.find(chunk); at != std::string_view::npos) {
    ranges.emplace_back(at, at + chunk.size());
  } else {
    ranges.emplace_back(0, overlap(chunk, piece));
    ranges.emplace_back(piece.size() - overlap(piece, chunk), piece.size());
  }
}

// Stripping markup takes most of the time, and few chunks have anything of a given quote.
bool may_hold_part(std::string_view chunk, std::string_view piece) {
  constexpr std::size_t kBlock = 8;
  if (piece.size() < 4 * kBlock) return true;
  const auto slot_of = [](const char* block) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, block, kBlock);
    return (bytes * 0x9E3779B97F4A7C15U) >> 50U;
  };
  std::bitset<std::size_t{1} << 14U> blocks;
  for (std::size_t at = 0; at + kBlock <= piece.size(); ++at) blocks[slot_of(&piece[at])] = true;
  for (std::size_t at = 0; at + kBlock <= chunk.size(); at += kBlock / 2) {
    if (blocks[slot_of(&chunk[at])] && has(piece, chunk.substr(at, kBlock))) return true;
  }
  return false;
}

// All of the piece in order, with other text only between runs of some length: unknown markup.
bool is_interrupted(std::string_view piece, std::string_view chunk) {
  constexpr std::size_t kLongestGap = 200;
  std::size_t at = chunk.find(piece.substr(0, kGram));
  for (int gaps = 0; at != std::string_view::npos && gaps < 5; ++gaps) {
    const auto run = static_cast<std::size_t>(std::ranges::mismatch(piece, chunk.substr(at)).in1 -
                                              piece.begin());
    piece.remove_prefix(run);
    if (piece.empty()) return true;
    const std::size_t gap = chunk.substr(at + run, kLongestGap).find(piece.substr(0, kGram / 2));
    at = gap == std::string_view::npos ? gap : at + run + gap;
  }
  return false;
}

}  // namespace

Chunk::Chunk(std::string_view text) : text_(text), bones_(text::skeleton(text)) {}

bool Chunk::has_tags() const {
  return contains(text_, "</") || contains(text_, "\">") || contains(text_, ":`");
}

const std::vector<std::string>& Chunk::plain_readings() const {
  if (plain_) return *plain_;
  const std::string_view text = text_;
  std::vector<std::string>& readings = plain_.emplace();
  const auto add = [&](const std::string& plain) {
    std::string bones = text::skeleton(plain);
    if (bones != bones_ && std::ranges::count(readings, bones) == 0)
      readings.push_back(std::move(bones));
  };
  const auto has_any = [](std::string_view part, std::string_view marks) {
    return std::ranges::any_of(
        marks, [&](char mark) { return part.find(mark) != std::string_view::npos; });
  };
  if (!has_any(text, "<>]&{}`") && !has_any(text.substr(0, text.find(' ')), ");")) return readings;
  add(without_markup(text));
  add(without_cut_markup(text));
  // The stored text has what some template tags name, as in {% channel "help" %}.
  static const text::Regex kTagName(
      R"(\{[%{<]+-?\s*\w+\s+["']|^[\w\s%]*["']([^"']*["']\s*%\})|\{[%{<]+[\w\s]*$)");
  if (has_any(text, "{}"))
    add(without_cut_markup(replace_all(kTagName.replace(text, R"( \1)"), "%}", " ")));
  return readings;
}

Coverage::Coverage(std::string_view quote) {
  static const text::Regex kStep(R"(^\s*\d+\. )");
  const std::string lines = replace_all(quote, generator::kGap, "\n");
  for (const std::string_view line : split(lines, '\n')) {
    std::string bones = text::skeleton(contains(quote, "\n") ? kStep.replace(line, "") : line);
    size_ += bones.size();
    if (!bones.empty()) pieces_.push_back({bones, std::vector<bool>(bones.size())});
  }
}

bool Coverage::add(const Chunk& chunk) {
  std::vector<std::vector<Range>> found(pieces_.size());
  static const std::vector<std::string> kNoReadings;
  bool has_markup = false;
  std::size_t part = 0;
  for (std::size_t i = 0; i < pieces_.size(); ++i) {
    const std::string& bones = pieces_[i].bones;
    add_exact(bones, chunk.bones(), found[i]);
    const bool is_worth_reading =
        found[i].size() != 1 && (chunk.has_tags() || may_hold_part(chunk.bones(), bones));
    for (const std::string& reading : is_worth_reading ? chunk.plain_readings() : kNoReadings) {
      has_markup = true;
      add_exact(bones, reading, found[i]);
      if (is_interrupted(bones, reading)) found[i].emplace_back(0, bones.size());
    }
    std::size_t longest = 0;
    for (const auto& [begin, end] : found[i]) longest = std::max(longest, end - begin);
    // A few letters at a chunk's edge match by chance.
    part += longest == bones.size() || longest >= kGram / 2 ? longest : 0;
  }
  for (std::size_t i = 0; i < pieces_.size(); ++i) {
    for (const auto& [begin, end] : found[i]) {
      const auto first = pieces_[i].is_held.begin() + static_cast<std::ptrdiff_t>(begin);
      const auto last = first + static_cast<std::ptrdiff_t>(end - begin);
      held_ += static_cast<std::size_t>(std::count(first, last, false));
      std::fill(first, last, true);
    }
  }
  const bool is_real = size_ > 0 && part >= std::min(kRealPart, (size_ + 1) / 2);
  is_touched_ = is_touched_ || is_real;
  has_markup_ = has_markup_ || (is_real && has_markup);
  return is_real;
}

// Among markup a few letters can be lost, as where a chunk starts in the middle of a tag.
bool Coverage::is_whole() const {
  return size_ > 0 && (held_ == size_ || (has_markup_ && 10 * held_ >= 9 * size_));
}

double Coverage::share() const {
  return is_whole() ? 1 : is_touched_ ? static_cast<double>(held_) / static_cast<double>(size_) : 0;
}

}  // namespace goldsmith::scoring
