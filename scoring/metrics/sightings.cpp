#include "scoring/metrics/sightings.h"

#include <algorithm>

#include "base/hash.h"
#include "base/hash_index.h"
#include "scoring/metrics/matching.h"
#include "text/quote_finder.h"

namespace goldsmith::scoring {
namespace {

constexpr std::size_t kLongestName = 300;

struct Quote {
  const Evidence* place;
  std::size_t evidence;
  Coverage coverage;
};

class Looker {
 public:
  Looker(const Row& row, Sightings& seen) : seen_(seen), answer_(text::skeleton(row.answer)) {
    for (std::size_t i = 0; i < row.evidence.size(); ++i) {
      seen.evidence.push_back({.grade = row.evidence[i].grade.value_or(1)});
      look_for(row.evidence[i], i);
      for (const Evidence& other : row.also_answered_by) {
        if (row.evidence.size() == 1 || other.quote == row.evidence[i].quote) look_for(other, i);
      }
    }
  }

  void look_at(std::size_t rank, std::string_view doc, const std::optional<Chunk>& chunk) {
    by_doc_.find(stable_hash(doc), [&](const std::pair<std::size_t, bool>& entry) {
      if (!chunk || !entry.second) note(entry.first, rank, true, 1, true);
      return false;
    });
    for (Quote& quote : quotes_) {
      if (!chunk) break;
      // The same sentence in another document may be another contract's.
      if (!doc.empty() && !quote.place->doc.empty() && doc != quote.place->doc && quote.place->span)
        continue;
      const bool is_real = quote.coverage.add(*chunk);
      // Of a whole passage, half is enough, or else the part that has the answer.
      const bool has_answer = is_real && !answer_.empty() && contains(chunk->bones(), answer_);
      const double share = quote.coverage.share();
      note(quote.evidence, rank, is_real, share,
           quote.coverage.is_whole() || (quote.place->is_context && (share >= 0.5 || has_answer)));
    }
  }

  // Whether a chunk of this document can hold evidence.
  [[nodiscard]] bool is_cited(std::string_view doc) const {
    return doc.empty() || by_doc_.find(stable_hash(doc)) != nullptr;
  }

 private:
  void look_for(const Evidence& place, std::size_t evidence) {
    if (!place.doc.empty()) by_doc_.add(stable_hash(place.doc), {evidence, !place.quote.empty()});
    if (!place.quote.empty()) quotes_.push_back({&place, evidence, Coverage(place.quote)});
  }

  void note(std::size_t evidence, std::size_t rank, bool is_real, double share, bool is_whole) {
    Sightings::Found& found = seen_.evidence[evidence];
    found.share = std::max(found.share, share);
    if (!is_real && !(is_whole && found.whole == kNever)) return;
    found.first = std::min(found.first, rank);
    if (is_whole) found.whole = std::min(found.whole, rank);
    seen_.grades[rank] = std::max(seen_.grades[rank], found.grade);
  }

  Sightings& seen_;
  std::string answer_;
  HashIndex<std::pair<std::size_t, bool>>
      by_doc_;  // The evidence's number, and whether it has a quote.
  std::vector<Quote> quotes_;
};

}  // namespace

Sightings sight(const Row& row, const std::vector<Retrieved>& chunks,
                const DocumentNames& documents) {
  Sightings seen{.grades = std::vector<int>(chunks.size())};
  Looker looker(row, seen);
  HashIndex<bool> earlier;
  const bool has_quote =
      std::ranges::any_of(row.evidence, [](const Evidence& place) { return !place.quote.empty(); });
  for (std::size_t rank = 0; rank < chunks.size(); ++rank) {
    // A list of plain strings may be one of names.
    const auto& [given_doc, given_text] = chunks[rank];
    const bool is_name = given_doc.empty() && !given_text.empty() &&
                         given_text.size() < kLongestName &&
                         (documents.resolve(given_text) == given_text ||
                          (!contains(given_text, " ") && contains(given_text, "/") &&
                           !documents.resolve(given_text).empty()));
    const std::string_view doc = is_name             ? documents.resolve(given_text)
                                 : given_doc.empty() ? ""
                                                     : documents.resolve(given_doc);
    std::optional<Chunk> chunk;
    if (!given_text.empty() && !is_name) chunk.emplace(given_text);
    seen.resolved += (chunk && has_quote) || !doc.empty() ? 1 : 0;
    if (!chunk && doc.empty()) continue;
    const std::uint64_t key =
        chunk
            ? stable_hash(chunk->bones(), has_quote && looker.is_cited(doc) ? 0 : stable_hash(doc))
            : stable_hash(doc, 1);
    if (earlier.find(key) != nullptr) {
      ++seen.repeats;
      continue;
    }
    earlier.add(key, true);
    looker.look_at(rank, doc, chunk);
  }
  return seen;
}

bool needs_only_one(const Row& row) {
  return row.kind != Kind::multi_hop &&
         std::ranges::all_of(row.evidence,
                             [](const Evidence& place) { return place.grade || place.is_context; });
}

}  // namespace goldsmith::scoring
