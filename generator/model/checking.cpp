#include "generator/model/checking.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/hash.h"
#include "base/strings.h"
#include "generator/labels.h"
#include "generator/model/agreement.h"
#include "text/unicode.h"

namespace goldsmith::generator {
namespace {

constexpr std::size_t kHitsOfAQuestion = 16;

// The verdict comes after the citations and the answer, so that it rests on them.
constexpr const char* kSchema =
    R"({"type":"object","properties":{"answers":{"type":"array","items":{"type":"object","properties":{)"
    R"("question":{"type":"integer"},"clear":{"type":"boolean"},)"
    R"("cite":{"type":"array","items":{"type":"integer"}},"answer":{"type":"string"},"key":{"type":"string"},)"
    R"("verdict":{"type":"string","enum":["answered","partly","not_found","false_premise","conflict"]},)"
    R"("also":{"type":"array","items":{"type":"integer"}}},)"
    R"("required":["question","clear","cite","answer","key","verdict","also"],)"
    R"("additionalProperties":false}}},"required":["answers"],"additionalProperties":false})";

bool rests_on_absence(const Candidate* candidate) {
  return candidate->row.expect == Expect::refuse;
}

bool share_a_line(const Lines& a, const Lines& b) {
  return std::ranges::any_of(a, [&](const Line& one) {
    return std::ranges::any_of(b, [&](const Line& other) { return one.is(other); });
  });
}

bool gives_the_answer(const Candidate& candidate, const Json& answer, const Corpus& corpus) {
  const auto field = [&](const char* name) {
    return text::single_line(answer[name].get<std::string>());
  };
  return answers_agree(candidate, field("answer"), field("key"), corpus);
}

void conclude(Candidate& candidate, const std::string& fault) {
  --candidate.checks_left;
  candidate.was_checked = true;
  if (candidate.rejection.empty()) candidate.rejection = fault;
}

// The writer asked a plain question, and the corpus turns out to answer it in two ways.
std::string take_real_conflict(Candidate& candidate, const Lines& cited, const Corpus& corpus) {
  Row& row = candidate.row;
  const std::vector<Evidence> claims = evidence_of(cited, corpus);
  if (row.kind != Kind::factual || claims.size() != 2 ||
      cited.front().passage == cited.back().passage) {
    return "the corpus answers it in conflicting ways";
  }
  row.kind = Kind::contradictory;
  row.expect = Expect::flag_conflict;
  row.evidence = claims;
  row.answer = disagreement(claims[0].quote, claims[1].quote, row.language);
  row.checks.emplace_back("real_conflict");
  return "";
}

}  // namespace

std::size_t search_budget(bool tests_absence) { return tests_absence ? 5000 : 1500; }

Check::Check(Test test, std::vector<Candidate*> candidates, std::vector<PassageId> given,
             const Corpus& corpus)
    : test_(test),
      candidates_(std::move(candidates)),
      given_(std::move(given)),
      corpus_(&corpus),
      sheet_(corpus) {
  std::ranges::stable_sort(candidates_, {},
                           [](const Candidate* c) { return stable_hash(c->row.question); });
  for (Candidate* candidate : candidates_) ++candidate->checks_left;
  // The source is always shown: a row that search cannot find is a hard row, not a bad one.
  for (const PassageId id : given_) sheet_.add(id);
}

std::vector<Check> Check::all_for(std::vector<Candidate>& family, const Order& order,
                                  const Corpus& corpus) {
  std::vector<Check> checks;
  std::vector<Candidate*> shared;
  for (Candidate& candidate : family) {
    if (!candidate.rejection.empty()) continue;
    if (candidate.row.planted) {
      checks.push_back({Test::answer, {&candidate}, {candidate.passage()}, corpus});
      checks.back().sheet_.add_planted(candidate.passage(), candidate.row.planted->quote);
      continue;
    }
    shared.push_back(&candidate);
    for (std::size_t i = 0; candidate.row.kind == Kind::multi_hop && i < order.passages.size();
         ++i) {
      checks.push_back({Test::missing_hop, {&candidate}, {order.passages[i]}, corpus});
    }
  }
  if (!shared.empty()) {
    checks.push_back({Test::answer, shared, order.passages, corpus});
    checks.back().search();
  }
  for (Check& check : checks) check.sheet_.shuffle();
  return checks;
}

// The questions take turns at their best hits. One that should have no answer gets three a turn.
void Check::search() {
  const std::size_t limit =
      sheet_.bytes() + search_budget(std::ranges::any_of(candidates_, rests_on_absence));
  std::vector<text::Terms> queries;
  std::vector<std::vector<PassageId>> hits;
  for (const Candidate* candidate : candidates_) {
    queries.push_back(text::term_set(candidate->row.question + " " + candidate->search,
                                     corpus_->language_of(candidate->passage())));
    hits.push_back(corpus_->index().top(queries.back(), kHitsOfAQuestion));
  }
  for (std::size_t turn = 0; turn < kHitsOfAQuestion; ++turn) {
    for (std::size_t i = 0; i < candidates_.size(); ++i) {
      std::size_t share = rests_on_absence(candidates_[i]) ? 3 : 1;
      for (const PassageId id : hits[i]) {
        if (sheet_.bytes() >= limit) return;
        if (sheet_.has(id)) continue;
        sheet_.add_excerpt(id, queries[i]);
        if (--share == 0) break;
      }
    }
  }
}

bool Check::shrink() {
  Sheet smaller(*corpus_);
  for (const PassageId id : given_) smaller.add(id);
  if (smaller.bytes() == sheet_.bytes() || candidates_[0]->row.planted ||
      std::ranges::all_of(candidates_, rests_on_absence))
    return false;
  std::erase_if(candidates_, [](Candidate* candidate) {
    if (rests_on_absence(candidate)) conclude(*candidate, "its check is too long for the model");
    return rests_on_absence(candidate);
  });
  sheet_ = std::move(smaller);
  return true;
}

llm::Request Check::request(const ModelSetup& setup) const {
  std::vector<std::string> questions;
  questions.reserve(candidates_.size());
  for (const Candidate* candidate : candidates_) {
    questions.push_back(
        fmt::format("{}. {}", questions.size() + 1, as_data(candidate->row.question)));
  }
  return {&setup.checker, "check",
          setup.prompts.fill("check.txt",
                             {{"documents", sheet_.text()}, {"questions", join(questions, "\n")}}),
          kSchema};
}

void Check::fail(const std::string& reason) const {
  for (Candidate* candidate : candidates_) conclude(*candidate, reason);
}

void Check::decide(const Json& reply) const {
  const Json& answers = reply["answers"];
  for (std::size_t i = 0; i < candidates_.size(); ++i) {
    const auto is_for_it = [i](const Json& answer) { return answer["question"] == i + 1; };
    const auto answer = std::find_if(answers.begin(), answers.end(), is_for_it);
    conclude(*candidates_[i], std::count_if(answers.begin(), answers.end(), is_for_it) != 1
                                  ? "the check gave it no single answer"
                                  : fault_of(*candidates_[i], *answer));
  }
}

std::string Check::fault_of(Candidate& candidate, const Json& answer) const {
  Row& row = candidate.row;
  const std::string verdict = answer["verdict"];
  if (test_ == Test::missing_hop)
    return verdict == "not_found" ||
                   (verdict == "partly" && !gives_the_answer(candidate, answer, *corpus_))
               ? ""
               : "one passage is enough to answer it";
  if (answer["clear"] == false) return "it does not stand alone, or is not worth asking";
  row.checks.emplace_back("stands_alone");
  if (row.expect == Expect::refuse) {
    row.checks.emplace_back("absent_from_corpus");
    return verdict == "not_found" ? "" : "the corpus answers it";
  }

  const Lines cited = sheet_.cited(answer["cite"]).value_or(Lines{});
  const Lines also = sheet_.cited(answer["also"]).value_or(Lines{});
  if (row.planted) {
    row.checks.emplace_back("real_conflict");
    row.answer = disagreement(row.evidence[0].quote, row.planted->quote, row.language);
    const bool sees_both =
        share_a_line(cited, candidate.cited) && std::ranges::any_of(cited, &Line::is_planted);
    return verdict == "conflict" && sees_both ? "" : "the planted line does not conflict";
  }
  if (verdict == "conflict" && share_a_line(cited, candidate.cited))
    return take_real_conflict(candidate, cited, *corpus_);
  if (row.expect == Expect::correct && verdict != "false_premise")
    return "its premise was not found false";
  if (row.expect == Expect::answer && verdict != "answered")
    return "the blind check could not answer it";
  if (!share_a_line(cited, candidate.cited) && !share_a_line(also, candidate.cited))
    return "the blind answer rests on other lines";
  if (!gives_the_answer(candidate, answer, *corpus_)) return "the blind answer differs";
  row.checks.emplace_back("blind_agreement");

  // If the check answered from elsewhere, that place answers too.
  Lines others = share_a_line(cited, candidate.cited) ? also : cited;
  std::erase_if(others, [&](const Line& line) { return share_a_line({line}, candidate.cited); });
  if (row.kind == Kind::multi_hop) {
    row.checks.emplace_back("needs_both_hops");
    return others.empty() ? "" : "one passage is enough to answer it";
  }
  row.also_answered_by = evidence_of(others, *corpus_);
  return "";
}

}  // namespace goldsmith::generator
