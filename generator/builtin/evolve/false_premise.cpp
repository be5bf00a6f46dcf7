#include "base/strings.h"
#include "generator/builtin/draft.h"

namespace goldsmith::generator {

void evolve_false_premises(const Material& material, Drafts& drafts) {
  for (const Fact* fact : material.facts) {
    if (fact->false_question.empty()) continue;
    const std::string truth =
        fact->attribute.empty()
            ? capitalised(std::string(fact->quotes[0]))
            : "The " + fact->attribute + " for " + fact->term + " is " + fact->answer + ".";
    drafts.push_back({.kind = Kind::false_premise,
                      .question = fact->false_question,
                      .answer = "That is not so. " + truth,
                      .fact = fact,
                      .quality = fact->quality});
  }
}

}  // namespace goldsmith::generator
