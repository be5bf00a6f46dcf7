#include "generator/model/writing.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/hash.h"
#include "base/strings.h"
#include "generator/labels.h"
#include "text/language.h"
#include "text/regex.h"
#include "text/unicode.h"

namespace goldsmith::generator {
namespace {

constexpr std::size_t kExamplesShown = 5;
constexpr std::size_t kLongestQuestion = 400;

// The fields stand in the order in which the model should think: lines, question, answer.
constexpr const char* kSchema =
    R"({"type":"object","properties":{"rows":{"type":"array","items":{"type":"object","properties":{)"
    R"("kind":{"type":"string","enum":["factual","list","conditional","comparison","multi_hop",)"
    R"("paraphrase","noisy","unanswerable","false_premise","contradictory"]},)"
    R"("cite":{"type":"array","items":{"type":"integer"}},"question":{"type":"string"},)"
    R"("answer":{"type":"string"},"key":{"type":"string"},"search":{"type":"string"},)"
    R"("planted":{"type":"string"}},)"
    R"("required":["kind","cite","question","answer","key","search","planted"],)"
    R"("additionalProperties":false}}},"required":["rows"],"additionalProperties":false})";

Sheet sheet_of(const Order& order, const Corpus& corpus) {
  Sheet sheet(corpus);
  for (const PassageId id : order.passages) sheet.add(id);
  return sheet;
}

const Row* parent_of(const Order& order, const Job& job) {
  const auto parent = std::ranges::find(job.parents, order.parent, &Row::id);
  return parent == job.parents.end() ? nullptr : &*parent;
}

std::string language_of(const Order& order, const Job& job, const ModelSetup& setup) {
  return setup.language.empty() ? job.corpus.language_of(order.passages[0]) : setup.language;
}

std::string context_of(const Order& order, const Job& job, const ModelSetup& setup,
                       std::uint64_t lot) {
  std::string context;
  if (const Row* parent = parent_of(order, job)) {
    context += "\nThe first question is given. Do not repeat it, and keep every row close to it: " +
               as_data(parent->question) + "\n";
  } else if (!order.asked.empty()) {
    context += "\nAlready asked, so choose other points:\n";
    for (const std::string& question : order.asked) context += "- " + as_data(question) + "\n";
  }
  if (!setup.examples.empty())
    context += "\nReal queries. Match their tone and length, not their subjects:\n";
  for (std::size_t i = 0; i < std::min(kExamplesShown, setup.examples.size()); ++i) {
    context +=
        "- " +
        as_data(setup.examples[((lot % setup.examples.size()) + i) % setup.examples.size()]) + "\n";
  }
  return context;
}

// Rewordings answer as their parent does, whatever the model made of them.
void inherit(Candidate& child, const std::vector<Candidate>& family, const Row* given) {
  const auto first =
      std::ranges::find(family, Kind::factual, [](const Candidate& c) { return c.row.kind; });
  if (given != nullptr) {
    if (!given->answer.empty()) child.row.answer = child.key = given->answer;
  } else if (first == family.end() || !first->rejection.empty()) {
    child.rejection = "the question that it rewords was rejected";
  } else {
    child.parent_question = first->row.question;
    child.row.answer = first->row.answer;
    child.key = first->key;
    child.cited = first->cited;
  }
}

std::string fault_of(const Candidate& candidate, const Corpus& corpus) {
  static const text::Regex kPointsAtSource(
      R"((?i)\b(?:the|this|these) (?:given |provided |above )?(?:text|passages?|excerpts?|lines|context)(?: above| say| state| mention|,|\?|$)|according to (?:the|this) (?:text|passage|document)|\b(?:mentioned|described|listed) (?:above|here)\b)");
  const Row& row = candidate.row;
  if (row.question.empty() || text::count_code_points(row.question) > kLongestQuestion)
    return "the question is empty or too long";
  if (kPointsAtSource.found_in(row.question)) return "the question points at its source";
  if (row.expect != Expect::refuse && row.answer.empty()) return "it has no answer";
  if (row.kind == Kind::multi_hop &&
      candidate.cited.front().passage == candidate.cited.back().passage)
    return "it cites only one passage";
  if (row.planted) {
    const std::string& language = corpus.language_of(candidate.passage());
    const text::Terms real = text::term_set(candidate.cited[0].text, language);
    const text::Terms planted = text::term_set(row.planted->quote, language);
    if (candidate.cited.size() != 1 || real == planted ||
        2 * text::count_shared(real, planted) < std::max(real.size(), planted.size())) {
      return "the planted line is not the cited one with a value changed";
    }
  }
  return mechanical_fault(row, corpus);
}

}  // namespace

llm::Request writing_request(const Order& order, const Job& job, const ModelSetup& setup) {
  const std::uint64_t lot =
      stable_hash(job.corpus[order.passages[0]].text, job.seed + order.asked.size());
  const std::vector<std::string_view> forms = setup.prompts.forms();
  std::vector<std::string> requests;
  for (const Kind kind : order.kinds) {
    // Real queries are a better guide to form than any of ours.
    const bool takes_form = !is_rewording(kind) && setup.examples.empty();
    requests.push_back(fmt::format(
        "- {}{}{}", setup.prompts.request_for(kind), takes_form ? " " : "",
        takes_form ? forms[((lot % forms.size()) + (4 * requests.size())) % forms.size()] : ""));
  }
  const std::string language = text::language_name(language_of(order, job, setup));
  return {&setup.writer, "draft",
          setup.prompts.fill(
              "draft.txt",
              {{"documents", sheet_of(order, job.corpus).text()},
               {"about", setup.about.empty() ? "" : " About it and its users: " + setup.about},
               {"context", context_of(order, job, setup, lot)},
               {"language", language.empty() ? "the documents' language" : language},
               {"requests", join(requests, "\n")}}),
          kSchema};
}

std::vector<Candidate> read_candidates(const Json& reply, const Order& order, const Job& job,
                                       const ModelSetup& setup) {
  const Sheet sheet = sheet_of(order, job.corpus);
  std::vector<Kind> open = order.kinds;
  std::vector<Candidate> family;
  for (const Json& drafted : reply["rows"]) {
    const auto field = [&](const char* name) {
      return text::single_line(drafted[name].get<std::string>());
    };
    const auto kind = parse_name<Kind>(field("kind"));
    const auto slot = std::ranges::find(open, kind);
    if (slot == open.end()) continue;
    open.erase(slot);

    Candidate candidate{.row = {.kind = kind,
                                .question = field("question"),
                                .expect = expectation_of(kind),
                                .language = language_of(order, job, setup),
                                .parent = order.parent,
                                .checks = {"spans"},
                                .provenance = {.source = Source::generated}},
                        .cited = sheet.cited(drafted["cite"]).value_or(Lines{}),
                        .key = field("key"),
                        .search = field("search")};
    Row& row = candidate.row;
    if (row.expect != Expect::refuse) row.answer = field("answer");
    if (is_rewording(kind)) inherit(candidate, family, parent_of(order, job));
    if (candidate.cited.empty())
      candidate.rejection = "it cites no line, or one that does not exist";
    if (candidate.rejection.empty()) {
      (row.expect == Expect::refuse ? row.distractors : row.evidence) =
          evidence_of(candidate.cited, job.corpus);
      if (kind == Kind::contradictory)
        row.planted =
            plant(job.corpus, candidate.passage(), candidate.cited[0].text, field("planted"));
      candidate.rejection = fault_of(candidate, job.corpus);
    }
    family.push_back(std::move(candidate));
  }
  return family;
}

}  // namespace goldsmith::generator
