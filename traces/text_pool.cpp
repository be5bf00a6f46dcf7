#include "traces/text_pool.h"

#include <algorithm>
#include <cstring>

#include "base/hash.h"

namespace goldsmith::traces {
namespace {

constexpr std::size_t kBlockSize = std::size_t{1} << 20U;
constexpr std::size_t kShortestLine = 64;     // Shorter ones cost more to file than they save.
constexpr TextPool::Ref kIsList = 1U << 31U;  // Its piece holds the numbers of other pieces.

std::string_view first_line(std::string_view text) {
  const std::size_t end = text.find('\n', text.starts_with('\n') ? 0 : kShortestLine);
  return text.substr(0, std::max<std::size_t>(end, 1));
}

}  // namespace

TextPool::Ref TextPool::keep_piece(std::string_view bytes) {
  const std::uint64_t hash = stable_hash(bytes);
  if (const Ref* known = by_hash_.find(hash, [&](Ref ref) { return pieces_[ref] == bytes; }))
    return *known;
  if (blocks_.empty() || blocks_.back().size() + bytes.size() > blocks_.back().capacity())
    blocks_.emplace_back().reserve(std::max(kBlockSize, bytes.size()));
  const std::string_view block = blocks_.back().append(bytes);
  const auto ref = static_cast<Ref>(pieces_.size());
  pieces_.push_back(block.substr(block.size() - bytes.size()));
  by_hash_.add(hash, ref);
  return ref;
}

TextPool::Ref TextPool::keep(std::string_view text) {
  if (first_line(text).size() == text.size()) return keep_piece(text);
  std::string list;
  while (!text.empty()) {
    const std::string_view line = first_line(text);
    const Ref ref = keep_piece(line);
    list.append(reinterpret_cast<const char*>(&ref), sizeof ref);
    text.remove_prefix(line.size());
  }
  return keep_piece(list) | kIsList;
}

std::string TextPool::text(Ref ref) const {
  const std::string_view piece = pieces_[ref & ~kIsList];
  if ((ref & kIsList) == 0) return std::string(piece);
  std::string text;
  for (std::size_t at = 0; at < piece.size(); at += sizeof ref) {
    std::memcpy(&ref, &piece[at], sizeof ref);
    text += pieces_[ref];
  }
  return text;
}

}  // namespace goldsmith::traces
