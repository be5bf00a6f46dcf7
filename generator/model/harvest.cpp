#include "generator/model/harvest.h"

#include <algorithm>

#include "base/error.h"
#include "generator/labels.h"
#include "generator/model/writing.h"

namespace goldsmith::generator {

Harvest::Harvest(const Job& job, const Plan& plan, std::deque<Family>& families, Planner& planner,
                 llm::Usage& usage)
    : job_(job),
      families_(families),
      planner_(planner),
      usage_(usage),
      outcome_(apportion(job.kinds, job.rows)),
      rows_(job.rows) {
  for (const auto& [kind, count] : plan.committed) {
    outcome_[kind].wanted -= std::min(count, outcome_[kind].wanted);
    rows_ -= std::min(count, rows_);
  }
}

bool Harvest::has_fair_mix() const {
  std::size_t spare = 0;
  for (const Family& family : families_) {
    for (const Candidate& c : family.candidates)
      spare += c.has_passed() && !c.is_taken && is_filler(c.row.kind) ? 1 : 0;
  }
  return made_ + spare >= rows_ && std::ranges::all_of(outcome_, [](const auto& entry) {
           return 2 * entry.second.made >=
                  entry.second.wanted - (is_filler(entry.first) ? entry.second.wanted % 2 : 0);
         });
}

void Harvest::take_each(const std::function<bool(const Row&)>& test) {
  for (Family& family : families_) {
    for (Candidate& candidate : family.candidates) {
      if (made_ < rows_ && job_.kinds.contains(candidate.row.kind) && test(candidate.row))
        take(candidate, family);
    }
  }
}

void Harvest::take_wanted() {
  const auto is_wanted = [&](const Row& row) {
    return outcome_[row.kind].made < outcome_[row.kind].wanted;
  };
  // Rewordings bring their parents, and a real conflict is worth more than a planted one.
  take_each([&](const Row& row) {
    return (is_rewording(row.kind) || is_real_conflict(row)) && is_wanted(row);
  });
  take_each(is_wanted);
}

void Harvest::take_fillers() {
  take_each([](const Row& row) { return is_filler(row.kind); });
}

void Harvest::take(Candidate& candidate, Family& family) {
  if (!candidate.has_passed() || candidate.is_taken) return;
  Row row = candidate.row;
  if (!candidate.parent_question.empty()) {
    Candidate& parent = *std::ranges::find(family.candidates, candidate.parent_question,
                                           [](auto& c) { return c.row.question; });
    if (!parent.has_passed() || parent.row.kind != Kind::factual) return;
    if (job_.kinds.contains(Kind::factual)) {
      if (made_ + 2 <= rows_) take(parent, family);
      row.parent = job_.intake.id_of(candidate.parent_question);
      if (row.parent.empty()) return;
    }
  }
  candidate.is_taken = true;
  if (!job_.intake.would_admit(row)) {
    // After a cap, the run meets the rows that it has committed already.
    if (rows_ == job_.rows) ++usage_["admit"].rejected[std::string(kNotAdmitted)];
    return;
  }
  planner_.note_question(candidate.passage(), row.question);
  add_labels(row, candidate.passage(), job_);
  ++outcome_[row.kind].made;
  ++made_;
  job_.intake.admit(std::move(row), candidate.passage());
}

void Harvest::account(const std::string& why_short) {
  for (const Family& family : families_) {
    for (const Candidate& candidate : family.candidates) {
      if (candidate.rejection.empty()) continue;
      ++outcome_[candidate.row.kind].rejected[candidate.rejection];
      if (candidate.was_checked) ++usage_["check"].rejected[candidate.rejection];
    }
  }
  for (auto& [kind, tally] : outcome_) {
    if (tally.made >= tally.wanted) continue;
    tally.shortfall = made_ < rows_
                          ? why_short
                          : fmt::format("no more of its {} drafts passed, so other kinds stand in",
                                        tally.drafted);
  }
}

}  // namespace goldsmith::generator
