#pragma once

#include <functional>

#include "llm/connection.h"
#include "scoring/graders/grade.h"
#include "traces/redaction/redactor.h"
#include "traces/traffic.h"

namespace goldsmith::scoring {

// The largest share of the question's words that one retrieved text has. Nullopt if none was
// recorded, or the question has no words to go by.
std::optional<double> question_coverage(const traces::Trace& trace);

// Grades traces, which have no labels but a correction, with the graders of `score`.
class Assessment {
 public:
  // `judge` is null for the lexical graders. With `sample`, only so many traces, evenly spaced.
  Assessment(const traces::Traffic& traffic, const traces::Redactor& redactor,
             llm::Connection* judge, std::vector<Rubric> rubrics, std::size_t sample)
      : traffic_(traffic),
        redactor_(redactor),
        judge_(judge),
        rubrics_(std::move(rubrics)),
        sample_(sample) {}

  // Visits each trace that has a question, from several threads. The trace may not be redacted yet.
  using Visit = std::function<void(std::size_t number, const traces::Trace&, const Grade&)>;
  void run(const Visit& visit, Reporter& reporter);

  // A visited trace as it was recorded, with all that is known to be personal listed in it.
  [[nodiscard]] traces::Trace recall(std::size_t number) const;

  // The recorded scores other than feedback, with how many traces have each.
  [[nodiscard]] std::map<std::string, std::size_t> score_names() const;
  [[nodiscard]] bool has_answers() const { return has_answers_; }
  [[nodiscard]] std::size_t without_question() const { return without_question_; }
  // The model gave no usable reply about their names, so they were left out.
  [[nodiscard]] std::size_t unscreened() const { return unscreened_; }

 private:
  void judge_some(std::span<const std::size_t> numbers, const Visit& visit);

  const traces::Traffic& traffic_;
  const traces::Redactor& redactor_;
  llm::Connection* judge_;
  std::vector<Rubric> rubrics_;
  std::size_t sample_;
  std::map<std::size_t, std::vector<traces::Personal>> found_by_model_;
  std::map<std::string, std::pair<std::size_t, std::size_t>>
      scores_;  // A trace that has it, and how many do.
  bool has_answers_ = false;
  std::size_t without_question_ = 0;
  std::size_t unscreened_ = 0;
};

}  // namespace goldsmith::scoring
