#include "text/near_duplicates.h"

#include <algorithm>
#include <bitset>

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

std::uint64_t bit_of(std::uint32_t word) { return std::uint64_t{1} << (word % 64); }

// Without a branch for the usual limits, since this runs for every posting.
bool has_more_bits(std::uint64_t bits, std::size_t limit) {
  bits &= bits - (limit > 0 ? 1 : 0);
  for (std::size_t i = 1; i < limit; ++i) bits &= bits - 1;
  return bits != 0;
}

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
      Asked& asked = words_.emplace_back();
      asked.alike = known != nullptr ? index.words_[*known].alike
                                     : unknown_.emplace_back(index.alike(spellings_of(word.text)));
      std::size_t holders = 0;
      for (const WordId id : asked.alike) {
        asked.signature |= bit_of(id);
        has_word_[static_cast<std::uint16_t>(id)] = true;
        holders += index.words_[id].holders.size();
      }
      if (word.role != Role::grammar && asked.alike.size() == 1) sure_ |= asked.signature;
      if (word.role != Role::grammar)
        content_.push_back({holders, words_.size() - 1, word.role == Role::firm});
    }
  }

  bool any_of(const std::function<bool(std::size_t)>& accept) const {
    const auto takes = [&](const auto& posting) {
      const Question& other = index_.questions_[posting.question];
      return is_near(other) && accept(other.key);
    };
    for (const Rarity& telltale : telltales(content_)) {
      for (const WordId id : words_[telltale.word].alike) {
        for (const Posting& posting : index_.words_[id].holders) {
          if (may_be_restated_by(posting) && takes(posting)) return true;
        }
      }
    }
    for (const Asked& word : words_) {
      for (const WordId id : word.alike) {
        for (const Telltale& posting : index_.words_[id].rare_in) {
          if (may_restate(posting) && takes(posting)) return true;
        }
      }
    }
    return false;
  }

 private:
  struct Asked {
    std::span<const WordId> alike;
    std::uint64_t signature = 0;
  };

  [[nodiscard]] bool may_be_restated_by(const Posting& other) const {
    if (has_more_bits(sure_ & ~other.signature, may_miss(content_.size()))) return false;
    std::size_t missed = 0;
    for (const Rarity& word : content_)
      missed += (words_[word.word].signature & other.signature) == 0 ? 1 : 0;
    return missed <= may_miss(content_.size());
  }

  [[nodiscard]] bool may_restate(const Telltale& other) const {
    unsigned missed = 0;
    for (std::size_t i = 0; i < other.count; ++i) missed += has_word_[other.rarest[i]] ? 0 : 1;
    return missed <= other.may_miss;
  }

  [[nodiscard]] bool is_near(const Question& other) const {
    if (other.asks != 0 && wording_.asks != 0 && (other.asks & wording_.asks) == 0) return false;
    thread_local std::vector<char> found;
    found.assign(words_.size(), 0);
    Coverage theirs;
    for (const Use& use : other.uses) {
      bool is_found = false;
      for (std::size_t i = 0; has_word_[static_cast<std::uint16_t>(use.word)] && i < words_.size();
           ++i) {
        if ((words_[i].signature & bit_of(use.word)) == 0 ||
            (use.role == Role::grammar) != (wording_.words[i].role == Role::grammar) ||
            !std::ranges::binary_search(words_[i].alike, use.word))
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
  std::vector<Asked> words_;
  std::vector<std::vector<WordId>> unknown_;
  std::vector<Rarity> content_;
  std::bitset<1U << 16U> has_word_;
  std::uint64_t sure_ = 0;  // The bits of the content words that have just one spelling.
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

void NearDuplicates::add(const Wording& wording, std::size_t key) {
  Question question{.key = key, .asks = wording.asks};
  question.uses.reserve(wording.words.size());
  Posting posting{.question = static_cast<std::uint32_t>(questions_.size())};
  std::vector<Rarity> content;
  content.reserve(wording.words.size());
  for (const Wording::Word& word : wording.words) {
    const WordId id = learn(word);
    question.uses.push_back({id, word.role});
    if (word.role == Role::grammar) continue;
    posting.signature |= bit_of(id);
    content.push_back({words_[id].holders.size(), id, word.role == Role::firm});
  }
  Telltale telltale{.question = posting.question};
  telltale.count = static_cast<std::uint8_t>(std::min(content.size(), telltale.rarest.size()));
  telltale.may_miss =
      static_cast<std::uint8_t>(std::min<std::size_t>(may_miss(content.size()), telltale.count));
  sort_by_rarity(content);
  for (std::size_t i = 0; i < telltale.count; ++i)
    telltale.rarest.at(i) = static_cast<std::uint16_t>(content[i].word);
  for (const Rarity& word : content) words_[word.word].holders.push_back(posting);
  for (const Rarity& word : telltales(std::move(content)))
    words_[word.word].rare_in.push_back(telltale);
  questions_.push_back(std::move(question));
}

bool NearDuplicates::any_of(const Wording& wording,
                            const std::function<bool(std::size_t)>& accept) const {
  return !questions_.empty() && Search(*this, wording).any_of(accept);
}

}  // namespace goldsmith::text
