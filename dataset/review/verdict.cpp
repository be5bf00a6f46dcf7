#include "dataset/review/verdict.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/error.h"
#include "base/strings.h"
#include "schema/json.h"

namespace goldsmith::dataset {

std::vector<Evidence> evidence_on_approval(const Row& row) {
  if (row.suggestions.empty() || row.expect == Expect::refuse) return row.evidence;
  if (row.evidence.empty()) return {row.suggestions[0]};
  std::vector<Evidence> places = row.evidence;
  auto next = row.suggestions.begin();
  for (Evidence& place : places) {
    if (row.status == Status::stale && !place.span && next != row.suggestions.end())
      place = *next++;
  }
  return places;
}

std::vector<Assignment> assignments_for(const Verdict& verdict, const Row& row) {
  using Call = Verdict::Call;
  std::vector<Assignment> all;
  const auto set = [&](const std::string& field, const std::string& value) {
    all.emplace_back(field + "=" + value);
  };
  if (verdict.question) set("question", *verdict.question);
  if (verdict.answer) set("answer", *verdict.answer);
  if (verdict.must_pass) set("must_pass", *verdict.must_pass ? "true" : "false");
  if (verdict.evidence) set("evidence", Json(*verdict.evidence).dump());
  // A reviewer who finds an answer has shown that the question has one.
  const bool is_answered = verdict.evidence
                               ? !verdict.evidence->empty()
                               : row.answer.empty() && !trim(verdict.answer.value_or("")).empty();
  if (row.expect == Expect::refuse && is_answered) {
    set("kind", "unspecified");
    set("expect", "answer");
    set("distractors", "");
    set("checks", "");
  }
  if (verdict.call == Call::approve && !verdict.evidence) {
    const std::vector<Evidence> places = evidence_on_approval(row);
    if (row.status == Status::stale && std::ranges::any_of(places, [](const Evidence& place) {
          return !place.span && !place.doc.empty();
        }))
      throw InputError(
          "its evidence is gone from the document. Choose new evidence, or reject it.");
    if (places != row.evidence) set("evidence", Json(places).dump());
    if (places.empty() && !has_label(row) && !verdict.answer)
      throw InputError(
          "it has no label yet. Give it evidence or an answer, or mark it unanswerable.");
  }
  if (verdict.call == Call::unanswerable) {
    set("kind", "unanswerable");
    for (const char* field : {"answer", "evidence", "also_answered_by", "planted", "checks"})
      set(field, "");
  }
  if (verdict.call != Call::none)
    set("status", verdict.call == Call::reject ? "rejected" : "approved");
  if (!verdict.comment.empty()) set("note", verdict.comment);
  if (!all.empty()) set("reviewer", verdict.reviewer);
  return all;
}

int doubt_about(const Row& row) {
  if (row.status == Status::stale) return 6;
  if (row.status == Status::needs_label) return 5;
  if (!row.note.empty() || !row.suggestions.empty()) return 4;
  // These rest on an absence, or on two passages, which checks are worst at.
  if (row.expect != Expect::answer || row.kind == Kind::multi_hop) return 3;
  if (std::ranges::any_of(row.evidence, [](const Evidence& place) { return !place.span; }))
    return 2;
  return row.search_rank > 5 || row.checks.empty() ? 1 : 0;
}

std::string review_message(const std::vector<std::pair<Status, Row>>& decided) {
  std::map<std::string, std::size_t> counts;
  std::set<std::string> reviewers;
  for (const auto& [before, row] : decided) {
    ++counts[row.status == before || row.status == Status::draft ? "edited" : name_of(row.status)];
    reviewers.insert(row.reviewer);
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [what, count] : counts) parts.push_back(fmt::format("{} {}", count, what));
  return fmt::format("Review {}: {}\n\nBy {}.\n", counted(decided.size(), "row"), join(parts, ", "),
                     join({reviewers.begin(), reviewers.end()}, ", "));
}

}  // namespace goldsmith::dataset
