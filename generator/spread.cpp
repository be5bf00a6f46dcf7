#include "generator/spread.h"

#include <algorithm>
#include <cmath>

#include "base/hash.h"
#include "text/regex.h"

namespace goldsmith::generator {

bool is_back_matter(const Corpus& corpus, PassageId passage) {
  static const text::Regex kHeading(
      R"((?i)^[\d. ]*(?:references|bibliography|acknowledge?ments?|see also|external links|footnotes|)"
      R"(further reading|(?:table of )?contents|index|credits|copyright.*|licen[cs]e|legal notice)$|)"
      R"(\b(?:examples?|change ?log|release notes|what.s new|revision history)\b)");
  return kHeading.found_in(corpus.outline_of(passage).title) ||
         std::ranges::any_of(corpus[passage].headings, [](auto h) { return kHeading.found_in(h); });
}

Spread::Spread(const Job& job)
    : job_(job),
      topics_(job.topics.names.size()),
      documents_(job.corpus.documents().size()),
      passages_(job.corpus.passages().size()) {
  for (const PassageId id : job.sources) {
    ++topics_[job.topics.of_passage[id]].due;
    ++documents_[job.corpus[id].document].due;
  }
  const auto rows = static_cast<double>(job.rows + job.covered.size());
  for (std::vector<Load>* loads : {&topics_, &documents_}) {
    double total = 0;
    for (const Load& load : *loads) total += std::sqrt(load.due);
    for (Load& load : *loads) load.due = std::max(1.0, rows * std::sqrt(load.due) / total);
  }
  for (const Covered& row : job.covered) add(row.passage);
}

void Spread::add(PassageId passage) {
  ++topics_[job_.topics.of_passage[passage]].rows;
  ++documents_[job_.corpus[passage].document].rows;
  ++passages_[passage];
}

double Spread::crowding(PassageId passage) const {
  const Load& topic = topics_[job_.topics.of_passage[passage]];
  const Load& document = documents_[job_.corpus[passage].document];
  const double is_covered = document.rows > 0 ? 0.5 : 0;
  return is_covered + (0.6 * topic.rows / topic.due) + (document.rows / document.due) +
         (0.6 * passages_[passage]);
}

std::vector<PassageId> Spread::order() const {
  struct Turn {
    double place;
    std::uint64_t lot;
    PassageId passage;
    auto operator<=>(const Turn&) const = default;
  };
  std::vector<Turn> turns;
  turns.reserve(job_.sources.size());
  for (const PassageId id : job_.sources) {
    turns.push_back(
        {static_cast<double>(passages_[id]), stable_hash(job_.corpus[id].text, job_.seed), id});
  }
  // Each pass places a passage by the load that its group would have when its turn came.
  const auto take_turns = [&](const std::vector<Load>& before, auto group_of) {
    std::vector<Load> loads = before;
    std::ranges::sort(turns);
    for (Turn& turn : turns) {
      Load& load = loads[group_of(turn.passage)];
      turn.place = load.rows++ / load.due;
    }
  };
  take_turns(documents_, [&](PassageId id) { return job_.corpus[id].document; });
  take_turns(topics_, [&](PassageId id) { return job_.topics.of_passage[id]; });
  std::ranges::sort(turns);

  std::vector<PassageId> ordered;
  ordered.reserve(turns.size());
  for (const Turn& turn : turns) ordered.push_back(turn.passage);
  return ordered;
}

}  // namespace goldsmith::generator
