#include "dataset/review/catalogue.h"

#include <algorithm>

#include "base/hash.h"
#include "dataset/review/verdict.h"

namespace goldsmith::dataset {
namespace {

const std::string& language_of(const Row& row) {
  static const std::string kUsual = "en";
  return row.language.empty() ? kUsual : row.language;
}

}  // namespace

text::Terms Catalogue::terms_of(const Row& row) {
  return text::term_set(row.question + " " + row.answer, language_of(row));
}

void Catalogue::count(std::uint32_t number, int change) {
  const Entry& entry = entries_[number];
  auto& members = classes_[{entry.holdout, entry.kind, entry.status, entry.topic}];
  auto& queue = queues_.at(entry.holdout ? 1 : 0);
  if (change < 0) {
    members.erase(number);
    queue.erase({-entry.doubt, number});
    return;
  }
  members.insert(members.end(), number);
  if (std::ranges::count(kAwaiting, entry.status) > 0) queue.emplace(-entry.doubt, number);
}

void Catalogue::remove(const std::string& id) {
  if (const auto known = by_id_.extract(id)) {
    count(known.mapped(), -1);
    entries_[known.mapped()].file = nullptr;
  }
}

void Catalogue::put(const Row& row, const std::string& file, const text::Terms& terms) {
  const std::uint64_t words = stable_hash(row.answer, stable_hash(row.question));
  const Entry* known = find(row.id);
  // Of two copies after a merge, the holdout's counts.
  const bool holdout = row.holdout || (known != nullptr && known->holdout);
  if (known != nullptr && known->words != words) remove(row.id);
  const auto [place, is_new] = by_id_.emplace(row.id, entries_.size());
  if (is_new) {
    entries_.emplace_back();
    languages_.insert(language_of(row));
    for (const text::Term term : terms) postings_[term].push_back(place->second);
  } else {
    count(place->second, -1);
  }
  entries_[place->second] = {row.id,
                             row.question,
                             words,
                             &*names_.insert(file).first,
                             &*names_.insert(row.topic).first,
                             row.kind,
                             row.status,
                             holdout,
                             row.must_pass,
                             doubt_about(row)};
  count(place->second, 1);
}

const Catalogue::Entry* Catalogue::find(std::string_view id) const {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? nullptr : &entries_[found->second];
}

std::vector<const Catalogue::Entry*> Catalogue::queue(bool holdout, std::size_t skip,
                                                      std::size_t most) const {
  std::vector<const Entry*> first;
  for (const auto& [rank, number] : queues_.at(holdout ? 1 : 0)) {
    if (first.size() == most) break;
    skip > 0 ? static_cast<void>(--skip) : first.push_back(&entries_[number]);
  }
  return first;
}

std::vector<const Catalogue::Entry*> Catalogue::search(const Selection& selection, std::size_t skip,
                                                       std::size_t most) const {
  const auto is_in = [](const auto& values, const auto& value) {
    return values.empty() || std::ranges::count(values, value) > 0;
  };
  const auto passes = [&](bool holdout, Kind kind, Status status, const std::string* topic) {
    return holdout == selection.holdout && is_in(selection.kinds, kind) &&
           is_in(selection.statuses, status) && is_in(selection.topics, *topic);
  };
  // Each source of rows is in order, so none need be read past the last that could be shown.
  std::set<std::uint32_t> found;
  const auto take_from = [&](const auto& numbers, const auto& test) {
    for (const std::uint32_t number : numbers) {
      if (found.size() == skip + most && number >= *found.rbegin()) return;
      if (test(number)) found.insert(number);
      if (found.size() > skip + most) found.erase(*found.rbegin());
    }
  };
  const std::string_view search = trim(selection.search);
  if (search.empty()) {
    for (const auto& [key, members] : classes_) {
      if (std::apply(passes, key)) take_from(members, [](std::uint32_t) { return true; });
    }
  }
  if (const auto named = by_id_.find(search);
      named != by_id_.end() && entries_[named->second].holdout == selection.holdout)
    found.insert(named->second);
  for (const std::string& language : languages_) {
    static const std::vector<std::uint32_t> kNone;
    std::vector<const std::vector<std::uint32_t>*> lists;
    for (const text::Term term : text::term_set(search, language))
      lists.push_back(postings_.contains(term) ? &postings_.at(term) : &kNone);
    if (lists.empty()) continue;
    std::ranges::sort(lists, {}, [](const auto* list) { return list->size(); });
    take_from(*lists[0], [&](std::uint32_t number) {
      const Entry& entry = entries_[number];
      return std::all_of(
                 lists.begin() + 1, lists.end(),
                 [&](const auto* list) { return std::ranges::binary_search(*list, number); }) &&
             entry.file != nullptr && passes(entry.holdout, entry.kind, entry.status, entry.topic);
    });
  }
  std::vector<const Entry*> page;
  for (const std::uint32_t number : found)
    skip > 0 ? static_cast<void>(--skip) : page.push_back(&entries_[number]);
  return page;
}

void Catalogue::set_topics(const std::vector<DocumentInfo>& documents) {
  no_rows_ = CoverageTally(documents);
  no_rows_.forget_documents();
}

Coverage Catalogue::coverage() const {
  CoverageTally tally = no_rows_;
  for (const auto& [key, members] : classes_) {
    const auto& [holdout, kind, status, topic] = key;
    tally.add({.kind = kind, .topic = *topic, .holdout = holdout, .status = status},
              members.size());
  }
  return tally.result();
}

}  // namespace goldsmith::dataset
