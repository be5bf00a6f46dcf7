#include "dataset/corpus/renames.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>

#include "base/hash.h"
#include "base/parallel.h"
#include "base/strings.h"

namespace goldsmith::dataset {
namespace {

using Phrases = std::vector<std::uint64_t>;

// The distinct hashes of each run of four words, and of the whole text.
Phrases phrases_of(std::string_view text) {
  constexpr std::size_t kWords = 4;
  const std::vector<std::string_view> words = split(text, ' ');
  Phrases phrases{stable_hash(text, 1)};
  for (std::size_t i = 0; i + kWords <= words.size(); ++i)
    phrases.push_back(stable_hash({words[i].begin(), words[i + kWords - 1].end()}));
  // Scripts without spaces still have commas and full stops.
  const std::string clauses = replace_all(replace_all(text, "。", "\n"), "，", "\n");
  for (const std::string_view clause : split(clauses, '\n')) {
    if (clause.size() > 10 && !contains(clause, " ")) phrases.push_back(stable_hash(clause));
  }
  std::ranges::sort(phrases);
  phrases.erase(std::ranges::unique(phrases).begin(), phrases.end());
  return phrases;
}

}  // namespace

std::vector<std::pair<std::size_t, std::size_t>> find_renames(
    const std::vector<std::string_view>& gone, const std::vector<std::string_view>& come) {
  constexpr std::size_t kMostHolders = 50;  // A phrase in more documents is boilerplate.
  if (gone.empty() || come.empty()) return {};
  std::vector<std::pair<std::uint64_t, std::size_t>> holders;
  std::vector<std::size_t> sizes;
  for (const std::string_view text : gone) {
    const Phrases phrases = phrases_of(text);
    for (const std::uint64_t phrase : phrases) holders.emplace_back(phrase, sizes.size());
    sizes.push_back(phrases.size());
  }
  std::ranges::sort(holders);

  using Match = std::tuple<double, std::size_t, std::size_t>;
  std::vector<std::vector<Match>> found(come.size());
  parallel_for(come.size(), [&](std::size_t to) {
    const Phrases phrases = phrases_of(come[to]);
    std::map<std::size_t, std::size_t> shared;
    for (const std::uint64_t phrase : phrases) {
      const auto having =
          std::ranges::equal_range(holders, phrase, {}, [](auto& entry) { return entry.first; });
      if (having.size() > kMostHolders) continue;
      for (const auto& entry : having) ++shared[entry.second];
    }
    for (const auto& [from, count] : shared) {
      const double share =
          gone[from] == come[to]
              ? 2
              : 2 * static_cast<double>(count) / static_cast<double>(phrases.size() + sizes[from]);
      if (share > 0.5) found[to].emplace_back(-share, from, to);
    }
  });
  std::vector<Match> matches;
  for (const std::vector<Match>& some : found)
    matches.insert(matches.end(), some.begin(), some.end());
  std::ranges::sort(matches);

  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  std::vector<bool> has_left(gone.size());
  std::vector<bool> has_come(come.size());
  for (const auto& [share, from, to] : matches) {
    if (has_left[from] || has_come[to]) continue;
    has_left[from] = has_come[to] = true;
    pairs.emplace_back(from, to);
  }
  return pairs;
}

}  // namespace goldsmith::dataset
