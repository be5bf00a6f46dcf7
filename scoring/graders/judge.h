#pragma once

#include <cstddef>
#include <string>

#include "llm/client.h"
#include "scoring/graders/grade.h"

namespace goldsmith::scoring {

// Has a model grade answers, claim by claim. What it fails to grade is undecided, and counted.
class Judge {
 public:
  Judge(const llm::Model& model, llm::Client& client, const std::vector<Rubric>& rubrics)
      : model_(model), client_(client), rubrics_(rubrics) {}

  // `grade` is filled by the time that finish() returns, and must live until then.
  void ask(const Answer& answer, Grade& grade);
  // Returns how many judgements failed.
  std::size_t finish();

  // Changes with the prompts.
  static std::string version();

 private:
  struct Asked {
    Grade* grade;
    std::vector<std::string> metrics;
    std::function<void(const Json&, Grade&)> record;
    llm::Reply reply;
  };
  void put(const char* stage, std::string prompt, const char* schema, Asked asked);

  const llm::Model& model_;
  llm::Client& client_;
  const std::vector<Rubric>& rubrics_;
  std::deque<Asked> asked_;
};

}  // namespace goldsmith::scoring
