#include "dataset/corpus/anchoring.h"

#include <algorithm>

#include "base/strings.h"
#include "dataset/corpus/locator.h"
#include "dataset/corpus/new_answers.h"
#include "dataset/corpus/surroundings.h"
#include "text/segment.h"

namespace goldsmith::dataset {
namespace {

constexpr std::size_t kMostRepeats = 1000;
constexpr std::size_t kMostSuggested = 3;

enum class Fate : std::uint8_t { kept, section_changed, found_again, lost };

std::string_view first_line(std::string_view text) { return text.substr(0, text.find('\n')); }

class Follower {
 public:
  Follower(const Edition& tip, const Shelf& shelf, Revisions& revisions)
      : absent_(tip.absent()), shelf_(shelf), now_(shelf.documents()), revisions_(revisions) {
    for (const DocumentChange& change : shelf.changes()) {
      changes_.emplace(change.is_added() ? change.after->info.id : change.before.info.id,
                       Change{&change, text::SpanFinder(change.before.text)});
    }
  }

  void revise(Row& row) {
    for (std::vector<Evidence>* places :
         {&row.also_answered_by, &row.distractors, &row.suggestions}) {
      for (auto place = places->begin(); place != places->end();)
        place = move(*place) == Fate::lost ? places->erase(place) : place + 1;
    }
    const std::vector<Evidence> before = row.evidence;
    Fate worst = Fate::kept;
    const Evidence* worst_place = nullptr;
    for (Evidence& place : row.evidence) {
      // Imported before its documents came.
      if (is_live(row) && !changes_.empty() && !changes_.contains(place.doc) &&
          (!place.span || absent_.contains(corpus_path(place.doc))))
        now_.anchor(place, row.also_answered_by);
      if (const Fate fate = move(place); fate > worst)
        std::tie(worst, worst_place) = std::pair(fate, &place);
    }
    if (worst == Fate::lost && (is_live(row) || row.status == Status::stale)) {
      outdate(row, *worst_place);
    } else if (worst == Fate::found_again && row.status == Status::stale &&
               std::ranges::none_of(row.evidence, [&](auto& e) { return is_adrift(e); })) {
      doubt(row, "Its evidence is back in " + worst_place->doc + ".", {});
    } else if (worst == Fate::section_changed && is_live(row)) {
      doubt(row, "The section around its evidence changed in " + worst_place->doc + ".", {});
    } else if (row.expect == Expect::refuse && is_live(row)) {
      if (!new_answers_) new_answers_.emplace(shelf_);
      if (const auto place = new_answers_->to(row.question))
        doubt(row, "New text in " + place->doc + " may answer it.", {*place});
    }
    revisions_.moved += worst != Fate::lost && row.evidence != before ? 1 : 0;
  }

 private:
  struct Change {
    const DocumentChange* of;
    text::SpanFinder old_spans;
  };

  [[nodiscard]] bool is_adrift(const Evidence& place) const {
    return !place.span && !place.doc.empty() &&
           (!place.quote.empty() || now_.document(place.doc) == nullptr);
  }

  // A branch's rows can point into a text that another branch has refreshed.
  Fate mend(Evidence& place) const {
    if (!place.span || now_.text_at(place) == place.quote) return Fate::kept;
    if (now_.anchor(place)) return Fate::section_changed;
    if (place.span && absent_.contains(corpus_path(place.doc))) return Fate::kept;
    place.span.reset();
    return Fate::lost;
  }

  Fate move(Evidence& place) {
    const auto found = changes_.find(place.doc);
    if (found == changes_.end()) return mend(place);
    const auto& [before, after] = *found->second.of;
    const std::optional<Span> old_span = std::exchange(place.span, std::nullopt);
    if (after == nullptr) return Fate::lost;
    place.doc = after->info.id;
    if (place.quote.empty()) return found->second.of->is_added() ? Fate::found_again : Fate::kept;

    const auto old_quote = old_span ? found->second.old_spans.at(*old_span) : std::nullopt;
    if (old_quote != place.quote) {
      place.span = old_span;
      return now_.anchor(place) ? Fate::found_again : old_span ? Fate::lost : Fate::kept;
    }
    const Surroundings old(before.text, *old_quote);
    const std::optional<Evidence> best = same_place(place.quote, old, *after);
    if (!best) return Fate::lost;
    std::tie(place.span, place.quote) = std::tie(best->span, best->quote);
    // Under another name and another title, it may well be another document.
    const bool is_retitled =
        before.info.id != after->info.id && first_line(before.text) != first_line(after->text);
    return !is_retitled && surroundings_of(place, *after) == old ? Fate::kept
                                                                 : Fate::section_changed;
  }

  [[nodiscard]] Surroundings surroundings_of(const Evidence& place,
                                             const Document& document) const {
    return {document.text, now_.text_at(place).value_or(document.text)};
  }

  // Of the places with the quote's words, the one whose surroundings are most like the old ones.
  [[nodiscard]] std::optional<Evidence> same_place(const std::string& quote,
                                                   const Surroundings& old,
                                                   const Document& document) const {
    std::vector<Evidence> places = now_.find(quote, &document, kMostRepeats);
    std::erase_if(places, [&](const Evidence& place) {
      return place.quote != quote && text::normal_form(place.quote) != text::normal_form(quote);
    });
    if (places.empty() && text::skeleton(quote).empty() && contains(document.text, quote))
      return now_.place_of(
          document,
          std::string_view(document.text).substr(document.text.find(quote), quote.size()));
    if (places.empty()) return std::nullopt;
    return std::ranges::max(places, {}, [&](const Evidence& place) {
      return surroundings_of(place, document).likeness(old);
    });
  }

  void outdate(Row& row, const Evidence& lost) {
    const Document* document = now_.document(lost.doc);
    row.note = document == nullptr ? lost.doc + " is gone."
                                   : "Its evidence is no longer in " + lost.doc + ".";
    row.suggestions.clear();
    if (document != nullptr) {
      const auto entry = sentences_.try_emplace(document, document->text).first;
      if (const std::string_view now = entry->second.most_like(lost.quote); !now.empty())
        row.suggestions.push_back(now_.place_of(*document, now));
    }
    for (Evidence& elsewhere : now_.find(lost.quote, nullptr, kMostSuggested)) {
      if (elsewhere.doc != lost.doc) row.suggestions.push_back(std::move(elsewhere));
    }
    if (std::exchange(row.status, Status::stale) != Status::stale) revisions_.stale.push_back(row);
  }

  void doubt(Row& row, std::string reason, std::vector<Evidence> suggestions) {
    row.status = Status::draft;
    row.note = std::move(reason);
    row.suggestions = std::move(suggestions);
    revisions_.doubted.push_back(row);
  }

  std::set<std::string> absent_;
  const Shelf& shelf_;
  const Locator now_;
  Revisions& revisions_;
  StringMap<Change> changes_;  // By the id that rows know the document by.
  std::map<const Document*, Sentences> sentences_;
  std::optional<NewAnswers> new_answers_;
};

}  // namespace

Revisions follow(const Edition& tip, std::vector<RowFile>& files, const Shelf& shelf,
                 const std::set<std::string>& settled) {
  Revisions revisions;
  if (files.empty()) return revisions;
  Follower follower(tip, shelf, revisions);
  revise_rows(files, revisions.files, [&](Row& row) {
    if (!settled.contains(row.id)) follower.revise(row);
  });
  return revisions;
}

void outdate_disputed(std::vector<RowFile>& files, std::span<const Row> added,
                      Revisions& revisions) {
  StringMap<bool> disputed;
  for (const Row& row : added) {
    if (is_real_conflict(row)) disputed.emplace(row.question, true);
  }
  if (disputed.empty()) return;
  StringMap<bool> outdated;
  revise_rows(files, revisions.files, [&](Row& row) {
    if (!is_live(row) || row.expect != Expect::answer ||
        !(disputed.contains(row.question) || outdated.contains(row.parent)))
      return;
    row.status = Status::stale;
    row.note = "The documents now answer it in two ways.";
    outdated.emplace(row.id, true);
    revisions.stale.push_back(row);
  });
}

}  // namespace goldsmith::dataset
