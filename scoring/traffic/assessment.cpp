#include "scoring/traffic/assessment.h"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "base/parallel.h"
#include "base/strings.h"
#include "scoring/graders/judge.h"
#include "scoring/graders/statement.h"
#include "text/language.h"
#include "text/regex.h"
#include "traces/redaction/by_model.h"

namespace goldsmith::scoring {
namespace {

using traces::Trace;

constexpr std::size_t kTracesAtOnce = 256;

std::string language_of(const Trace& trace) {
  const std::string language =
      text::detect_language(trace.question + "\n" + trace.answer.value_or(""));
  return language == "und" ? "en" : language;
}

Row row_of(const Trace& trace) {
  return {.question = trace.question,
          .history = trace.history,
          .answer = trace.correction,
          .language = language_of(trace)};
}

std::optional<std::vector<std::string>> contexts_of(const Trace& trace) {
  if (trace.context || !trace.retrieved) return trace.context;
  std::vector<std::string> texts;
  for (const traces::Passage& passage : *trace.retrieved) {
    if (!passage.text.empty()) texts.push_back(passage.text);
  }
  return texts.empty() && !trace.retrieved->empty() ? std::nullopt : std::optional(texts);
}

// No context supports them, and a friendlier prompt is no slide.
std::string without_courtesies(const std::string& answer) {
  static const text::Regex kCourtesy(
      R"((?i)(?:^|\b)(?:(?:that['’]s a )?(?:great|good|excellent) question|thank(?:s| you) for|(?:i['’]?(?:m|d)? (?:am |be )?)?(?:happy|glad) to|(?:i )?hope (?:this|that) helps|(?:please )?let (?:me|us) know|feel free to|is there anything else|have a (?:great|nice|good) day|(?:hello|hi there|sure|of course|certainly)\b)[^.!?,:\n]{0,60}[.!?,])");
  const std::string rest = kCourtesy.replace(answer, "");
  return trim(rest).empty() ? answer : rest;
}

// With no reference to catch it, an answer that owes next to nothing to its context has to fail
// here. A greeting is too short to, and a translation shares no words.
void fail_if_ungrounded(const Answer& answer, Grade& grade) {
  constexpr double kLeastSupport = 0.25;
  constexpr std::size_t kShortestClaim = 5;
  const auto support = grade.values.find("faithfulness");
  if (support == grade.values.end() || support->second >= kLeastSupport ||
      text::term_set(answer.text, answer.row.language).size() < kShortestClaim)
    return;
  if (answer.contexts->empty() ||
      text::detect_language(join(*answer.contexts, "\n")) == answer.row.language)
    grade.fail("faithfulness", "", "Its context has almost none of its words.");
}

}  // namespace

std::optional<double> question_coverage(const Trace& trace) {
  if (!trace.retrieved) return std::nullopt;
  const std::string language = language_of(trace);
  const text::Terms asked = text::term_set(trace.question, language);
  std::optional<double> best = trace.retrieved->empty() ? std::optional(0.0) : std::nullopt;
  for (const traces::Passage& passage : *trace.retrieved) {
    if (!passage.text.empty() && best != 1)
      best = std::max(best.value_or(0), share_in(text::term_set(passage.text, language), asked));
  }
  return asked.empty() ? std::nullopt : best;
}

Trace Assessment::recall(std::size_t number) const {
  Trace trace = traffic_.trace_in_conversation(number);
  if (const auto found = found_by_model_.find(number); found != found_by_model_.end())
    trace.personal.insert(trace.personal.end(), found->second.begin(), found->second.end());
  return trace;
}

void Assessment::judge_some(std::span<const std::size_t> numbers, const Visit& visit) {
  std::vector<Trace> traces(numbers.size());
  const auto load = [&] {
    parallel_for(numbers.size(),
                 [&](std::size_t i) { redactor_.redact(traces[i] = recall(numbers[i])); });
  };
  load();
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (!traces[i].question.empty())
      traces::ask_for_names(
          traces[i], redactor_, judge_->model(), judge_->client(),
          [this, number = numbers[i]](auto found) { found_by_model_[number] = std::move(found); });
  }
  judge_->client().run();
  load();

  Judge judge(judge_->model(), judge_->client(), rubrics_);
  std::vector<Row> rows(numbers.size());
  std::vector<Grade> grades(numbers.size());
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (!found_by_model_.contains(numbers[i])) {
      ++(traces[i].question.empty() ? without_question_ : unscreened_);
    } else if (traces[i].answer) {
      judge.ask({rows[i] = row_of(traces[i]), *traces[i].answer, contexts_of(traces[i])},
                grades[i]);
    }
  }
  judge.finish();
  parallel_for(numbers.size(), [&](std::size_t i) {
    if (found_by_model_.contains(numbers[i])) visit(numbers[i], traces[i], grades[i]);
  });
}

std::map<std::string, std::size_t> Assessment::score_names() const {
  std::map<std::string, std::size_t> names;
  for (const auto& [name, seen] : scores_) {
    Trace trace = recall(seen.first);
    trace.scores = {{name}};
    redactor_.redact(trace);
    names[trace.scores[0].name] += seen.second;
  }
  return names;
}

void Assessment::run(const Visit& given, Reporter& reporter) {
  constexpr std::size_t kMostScoreNames = 100;
  std::mutex mutex;
  const Visit visit = [&](std::size_t number, const Trace& trace, const Grade& grade) {
    given(number, trace, grade);
    std::set<std::string> names;
    for (const traces::Score& score : trace.scores) {
      if (!score.is_feedback) names.insert(score.name);
    }
    const std::scoped_lock lock(mutex);
    has_answers_ = has_answers_ || trace.answer;
    for (const std::string& name : names) {
      if (scores_.size() < kMostScoreNames || scores_.contains(name))
        ++scores_.try_emplace(name, number, 0).first->second.second;
    }
  };
  std::vector<std::size_t> numbers(sample_ == 0 ? traffic_.size()
                                                : std::min(sample_, traffic_.size()));
  for (std::size_t i = 0; i < numbers.size(); ++i)
    numbers[i] = i * traffic_.size() / numbers.size();
  if (judge_ != nullptr) {
    for (std::size_t first = 0; first < numbers.size(); first += kTracesAtOnce)
      judge_some(std::span(numbers).subspan(first, std::min(kTracesAtOnce, numbers.size() - first)),
                 visit);
    return;
  }
  std::atomic<std::size_t> without_question = 0;
  reporter.begin("Grading", numbers.size());
  parallel_for(numbers.size(), [&](std::size_t i) {
    reporter.step();
    const Trace trace = traffic_.trace(numbers[i]);
    if (trace.question.empty()) {
      ++without_question;
      return;
    }
    Grade grade;
    if (trace.answer) {
      const Row row = row_of(trace);
      const std::string claims = without_courtesies(*trace.answer);
      const Answer answer{row, claims, contexts_of(trace)};
      grade = grade_by_words(answer);
      fail_if_ungrounded(answer, grade);
    }
    visit(numbers[i], trace, grade);
  });
  reporter.end();
  without_question_ = without_question;
}

}  // namespace goldsmith::scoring
