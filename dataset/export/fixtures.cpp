#include "dataset/export/fixtures.h"

#include <algorithm>

#include "base/hash.h"
#include "generator/english/quantity.h"
#include "generator/labels.h"
#include "text/regex.h"

namespace goldsmith::dataset {
namespace {

constexpr std::size_t kDistractors = 4;

// The evidence with another value for the one number that the answer adds to the question.
std::optional<std::string> rival_of(const Row& row, std::uint64_t seed) {
  static const text::Regex kNumber(R"((?:^|[\s($€£])(\d+(?:,\d{3})*)(?:[\s%)]|[.,;:](?:\s|$)|$))");
  static const text::Regex kYear(R"(^(?:1[5-9]|20)\d\d$)");
  std::vector<text::Match> stated = kNumber.find_all(row.answer);
  std::erase_if(stated, [&](const text::Match& match) { return contains(row.question, match[1]); });
  if (row.expect != Expect::answer || row.evidence.size() != 1 || stated.size() != 1)
    return std::nullopt;
  const std::string_view number = stated[0][1];
  const std::string other = kYear.found_in(number) ? generator::english::rival_year(number, seed)
                                                   : generator::english::rival_number(number, seed);
  const std::string& quote = row.evidence[0].quote;
  std::string rival = kNumber.replace(quote, [&](const text::Match& match) {
    return match[1] == number ? replace_all(match[0], number, other) : std::string(match[0]);
  });
  return rival == quote || other.empty() ? std::nullopt : std::optional(std::move(rival));
}

}  // namespace

std::vector<Fixture> fixtures_of(const Row& row, const Passages& passages, std::uint64_t seed) {
  const std::uint64_t lot = stable_hash(row.id, seed);
  std::vector<std::string> gold = passages.answering(row);
  const std::vector<std::string> others = passages.tempting(row, kDistractors);
  std::vector<Fixture> fixtures;
  const auto add_conflict = [&](const std::string& rival, const std::string& answer) {
    std::vector<std::string> both = gold;
    if (!rival.empty()) both.insert(lot % 2 == 0 ? both.begin() : both.end(), rival);
    fixtures.push_back({"contradictory", std::move(both), Expect::flag_conflict, answer});
  };
  if (row.expect == Expect::flag_conflict) {
    if (!gold.empty()) add_conflict(row.planted ? row.planted->text : "", row.answer);
    return fixtures;
  }
  if (!gold.empty()) fixtures.push_back({"correct", gold, row.expect, row.answer});
  if (!others.empty() && (!gold.empty() || row.expect == Expect::refuse))
    fixtures.push_back({"insufficient", others, Expect::refuse, ""});
  if (gold.empty()) return fixtures;
  if (const std::optional<std::string> rival = rival_of(row, lot)) {
    const std::string& quote = row.evidence[0].quote;
    const std::string heading = gold[0] == quote ? "" : gold[0].substr(0, gold[0].find("\n\n") + 2);
    add_conflict(heading + *rival, generator::disagreement(
                                       quote, *rival, row.language.empty() ? "en" : row.language));
  }
  const auto add_among_others = [&](const char* name, std::size_t place) {
    std::vector<std::string> contexts = others;
    contexts.insert(contexts.begin() + static_cast<std::ptrdiff_t>(place), gold.begin(),
                    gold.end());
    fixtures.push_back({name, std::move(contexts), row.expect, row.answer});
  };
  if (others.empty()) return fixtures;
  add_among_others("distractors", others.size() / 2);
  add_among_others("answer_last", others.size());
  return fixtures;
}

}  // namespace goldsmith::dataset
