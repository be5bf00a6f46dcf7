#include "text/near_duplicates.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace goldsmith::text {
namespace {

using Role = Wording::Role;

// How much of one question the other one has.
struct Coverage {
  double weight = 0;
  double found = 0;
  std::size_t content = 0;
  std::size_t missed = 0;
  bool misses_firm = false;

  void count(Role role, bool is_found) {
    const double share = role == Role::grammar ? 0.25 : 1;
    weight += share;
    found += is_found ? share : 0;
    if (role == Role::grammar) return;
    ++content;
    missed += is_found ? 0 : 1;
    misses_firm = misses_firm || (role == Role::firm && !is_found);
  }
  [[nodiscard]] bool reaches(double share) const { return found >= share * weight; }
};

constexpr std::size_t may_miss(std::size_t content_words) { return content_words / 5; }

// Whether `whole` is `part` said again: in its words, with words added, or with a few replaced.
bool restates(const Coverage& whole, const Coverage& part) {
  if (part.missed == 0 && whole.missed == 0) return part.reaches(0.5);
  if (part.missed == 0)
    return part.content > 1 && part.reaches(0.87) && whole.reaches(part.content > 2 ? 0.42 : 0.65);
  return !part.misses_firm && part.missed <= may_miss(part.content) && part.reaches(0.8) &&
         whole.reaches(0.7);
}

constexpr std::uint32_t kGoesOn = UINT32_MAX;
constexpr std::uint16_t kNoWord = 8190;
constexpr std::uint16_t kAnyWord = 8191;

std::uint16_t tag_of(std::size_t word) { return static_cast<std::uint16_t>(word % kNoWord); }

// std::popcount is a call unless the build may assume a newer processor.
constexpr std::array<std::uint8_t, 256> kBitsIn = [] {
  std::array<std::uint8_t, 256> counts{};
  for (unsigned byte = 0; byte < counts.size(); ++byte)
    counts[byte] = static_cast<std::uint8_t>(std::popcount(byte));
  return counts;
}();

struct Rarity {
  std::size_t holders;
  std::size_t word;
  bool is_firm;
};

void sort_by_rarity(std::vector<Rarity>& words) {
  std::ranges::sort(words, {}, [](const Rarity& r) { return std::pair(r.holders, r.word); });
}

// Whatever restates a question has each of its firm words, and misses few of the others. So it has
// one of these: the rarest firm word, or else one more of the rarest words than it may miss.
std::vector<Rarity> telltales(std::vector<Rarity> words) {
  sort_by_rarity(words);
  const auto firm = std::ranges::find_if(words, &Rarity::is_firm);
  const std::size_t last = may_miss(words.size());
  if (firm != words.end() && firm->holders <= (last + 1) * words[last].holders) return {*firm};
  words.resize(std::min(words.size(), last + 1));
  return words;
}

}  // namespace

// One question's words, as the index knows them.
class NearDuplicates::Search {
 public:
  Search(const NearDuplicates& index, const Wording& wording) : index_(index), wording_(wording) {
    words_.reserve(wording.words.size());
    content_.reserve(wording.words.size());
    for (const Wording::Word& word : wording.words) {
      const WordId* known = index.ids_.find(word.hash);
      words_.emplace_back(known != nullptr
                              ? index.words_[*known].alike
                              : unknown_.emplace_back(index.alike(spellings_of(word.text))));
      if (word.role == Role::grammar) continue;
      const auto bit = static_cast<std::uint8_t>(1U << (content_.size() % 8));
      std::size_t holders = 0;
      for (const WordId id : words_.back()) {
        matches_[tag_of(id)] |= bit;
        holders += index.words_[id].holders.size();
        __builtin_prefetch(index.words_[id].rare_in.data());
      }
      matches_[kAnyWord] |= bit;
      content_.push_back({holders, words_.size() - 1, word.role == Role::firm});
    }
  }

  bool any_of(const std::function<bool(std::size_t)>& accept) const {
    const auto takes = [&](std::uint32_t question) {
      const Question& other = index_.questions_[question];
      return is_near(other) && accept(other.key);
    };
    for (const Rarity& telltale : telltales(content_)) {
      for (const WordId id : words_[telltale.word]) {
        if (any_restating(index_.words_[id].holders, takes)) return true;
      }
    }
    for (const Rarity& word : content_) {
      for (const WordId id : words_[word.word]) {
        for (const Telltale& other : index_.words_[id].rare_in) {
          if (may_restate(other) && takes(other.question)) return true;
        }
      }
    }
    return false;
  }

 private:
  // Tests the questions that have enough of this one's words.
  bool any_restating(const std::vector<Posting>& holders, const auto& takes) const {
    const std::size_t limit = may_miss(content_.size());
    unsigned found = 0;
    for (const Posting& other : holders) {
#pragma GCC unroll 8
      for (const Tag tag : other.words) found |= matches_[tag];
      if (other.question == kGoesOn) continue;
      if (kBitsIn[matches_[kAnyWord] ^ std::exchange(found, 0)] <= limit && takes(other.question))
        return true;
    }
    return false;
  }

  [[nodiscard]] bool may_restate(const Telltale& other) const {
    unsigned found = 0;
#pragma GCC unroll 5
    for (const Tag tag : other.rarest) found += matches_[tag] != 0 ? 1 : 0;
    return found >= other.least_found;
  }

  [[nodiscard]] bool is_near(const Question& other) const {
    if (other.asks != 0 && wording_.asks != 0 && (other.asks & wording_.asks) == 0) return false;
    thread_local std::vector<char> found;
    found.assign(words_.size(), 0);
    Coverage theirs;
    for (const Use& use : other.uses) {
      const bool may_be_ours = use.role == Role::grammar || matches_[tag_of(use.word)] != 0;
      bool is_found = false;
      for (std::size_t i = 0; may_be_ours && i < words_.size(); ++i) {
        if ((use.role == Role::grammar) != (wording_.words[i].role == Role::grammar) ||
            !std::ranges::binary_search(words_[i], use.word))
          continue;
        is_found = true;
        found[i] = 1;
      }
      theirs.count(use.role, is_found);
    }
    Coverage ours;
    for (std::size_t i = 0; i < found.size(); ++i)
      ours.count(wording_.words[i].role, found[i] != 0);
    return restates(ours, theirs) || restates(theirs, ours);
  }

  const NearDuplicates& index_;
  const Wording& wording_;
  std::vector<std::span<const WordId>> words_;  // The spellings of each.
  std::vector<std::vector<WordId>> unknown_;
  std::vector<Rarity> content_;
  // By tag, a bit for each content word that it may spell. A shared bit only lets more through.
  std::array<std::uint8_t, kAnyWord + 1> matches_{};
};

std::vector<NearDuplicates::WordId> NearDuplicates::alike(
    const std::vector<std::uint64_t>& spellings) const {
  std::vector<WordId> ids;
  for (const std::uint64_t spelling : spellings) {
    by_spelling_.find(spelling, [&](WordId id) {
      ids.push_back(id);
      return false;
    });
  }
  std::ranges::sort(ids);
  ids.erase(std::ranges::unique(ids).begin(), ids.end());
  return ids;
}

NearDuplicates::WordId NearDuplicates::learn(const Wording::Word& given) {
  if (const WordId* known = ids_.find(given.hash)) return *known;
  const auto id = static_cast<WordId>(words_.size());
  ids_.add(given.hash, id);
  const std::vector<std::uint64_t> spellings = spellings_of(given.text);
  Word word{.alike = alike(spellings)};
  for (const WordId other : word.alike) words_[other].alike.push_back(id);
  word.alike.push_back(id);
  words_.push_back(std::move(word));
  for (const std::uint64_t spelling : spellings) by_spelling_.add(spelling, id);
  return id;
}

std::vector<NearDuplicates::Posting> NearDuplicates::postings_of(const std::vector<Tag>& words,
                                                                 std::uint32_t question) {
  constexpr std::size_t kMostListed = 32;  // Each word's list holds them all.
  if (words.size() > kMostListed) return postings_of({kAnyWord}, question);
  std::vector<Posting> postings;
  for (std::size_t next = 0; next < words.size();) {
    Posting& posting = postings.emplace_back();
    for (Tag& tag : posting.words) tag = next < words.size() ? words[next++] : kNoWord;
    posting.question = next < words.size() ? kGoesOn : question;
  }
  return postings;
}

void NearDuplicates::add(const Wording& wording, std::size_t key) {
  Question question{.key = key, .asks = wording.asks};
  question.uses.reserve(wording.words.size());
  std::vector<Rarity> content;
  content.reserve(wording.words.size());
  for (const Wording::Word& word : wording.words) {
    const WordId id = learn(word);
    question.uses.push_back({id, word.role});
    if (word.role == Role::grammar) continue;
    content.push_back({words_[id].holders.size(), id, word.role == Role::firm});
  }
  sort_by_rarity(content);
  std::vector<Tag> tags(content.size());
  std::ranges::transform(content, tags.begin(), tag_of, &Rarity::word);
  Telltale telltale{.question = static_cast<std::uint32_t>(questions_.size())};
  const std::size_t listed = std::min(tags.size(), telltale.rarest.size());
  telltale.rarest.fill(kNoWord);
  std::copy_n(tags.begin(), listed, telltale.rarest.begin());
  telltale.least_found =
      static_cast<std::uint8_t>(listed - std::min(listed, may_miss(tags.size())));
  const std::vector<Posting> postings = postings_of(tags, telltale.question);
  for (const Rarity& word : content)
    std::ranges::copy(postings, std::back_inserter(words_[word.word].holders));
  for (const Rarity& word : telltales(std::move(content)))
    words_[word.word].rare_in.push_back(telltale);
  questions_.push_back(std::move(question));
}

bool NearDuplicates::any_of(const Wording& wording,
                            const std::function<bool(std::size_t)>& accept) const {
  return !questions_.empty() && Search(*this, wording).any_of(accept);
}

}  // namespace goldsmith::text
