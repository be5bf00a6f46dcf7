// What a named option, command or tool does.
#include "generator/builtin/patterns.h"

namespace goldsmith::generator {
namespace {

using namespace english;

constexpr std::string_view kActions =
    "set specify control create remove delete enable disable allow let print display show list "
    "check verify validate convert generate install download upload force prevent tell determine "
    "define configure add run execute start stop limit skip override render parse compute "
    "calculate read write load save copy move rename send fetch retrieve indicate cause";

// "`helm lint`" or "the `--wait` flag", and nothing more.
bool is_code_subject(Phrase subject) {
  if (skip(subject, "the") && subject.size() < 2) return false;
  return !subject.empty() && subject[0].code && !subject[0].text.ends_with("'s") &&
         (subject.size() == 1 ||
          (subject.size() <= 3 && subject.back().is_plain() && !has(subject, "of and or in")));
}

}  // namespace

void draft_function(const Sentence& sentence, Site& site) {
  if (!sentence.clause || !sentence.intro.empty()) return;
  const Clause& clause = *sentence.clause;
  if (clause.verb == nullptr || clause.negation != nullptr || clause.is_past() ||
      clause.rest.size() < 3 ||
      has(sentence.main.first(sentence.main.size() - clause.rest.size()),
          "also then only now still instead")) {
    return;
  }
  const std::string subject = say(clause.subject);
  const bool is_code = is_code_subject(clause.subject);
  const bool is_active_code =
      is_code && clause.auxiliary == nullptr && clause.verb->word->third_person;
  Fact fact{.quality = 0.8, .term = subject};
  if (clause.passive && clause.has_verb("use") && starts_with(clause.rest, "to|for") &&
      clause.has_auxiliary("is are can") &&
      (is_code || (clause.subject.size() <= 4 && !clause.has_auxiliary("can") &&
                   site.setting->is_subject(subject)))) {
    fact.question = "what " + inverted(clause, {}) + " for";
  } else if (is_active_code && clause.has_verb("return contain hold store") &&
             !contains(subject, clause.verb->word->verb)) {
    fact.question = "what " + inverted(clause, {});
  } else if (is_active_code && clause.has_verb(kActions)) {
    fact.question = "what does " + subject + " do";
  } else {
    return;
  }
  site.ask(sentence, std::move(fact));
}

}  // namespace goldsmith::generator
