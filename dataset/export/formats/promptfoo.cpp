#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "dataset/export/writing.h"
#include "text/regex.h"

namespace goldsmith::dataset {
namespace {

// promptfoo loads a text that starts with file:// or package:, and renders any text as a template,
// more than once. An invisible word joiner stops both for good.
std::string inert(std::string_view text) {
  static const text::Regex kLoaded(R"(^\s*(?:file://|package:))");
  std::string safe = kLoaded.found_in(text) ? "\u2060" : "";
  for (const char c : text) {
    if (safe.ends_with('{') && contains("{%#", {&c, 1})) safe += "\u2060";
    safe += c;
  }
  return safe;
}

Json assertion_of(const Assertion& assertion) {
  const std::string negation = assertion.type == Demand::not_contains ? "not-" : "";
  const bool is_pattern = assertion.type == Demand::matches;
  if (!is_pattern && inert(assertion.value) == assertion.value)
    return {{"type", negation + "icontains"}, {"value", assertion.value}};
  // A joiner would spoil the match, where an empty group does not.
  static const text::Regex kSpecial(R"([\\^$.|?*+()\[\]{}])");
  const std::string pattern =
      is_pattern ? assertion.value : kSpecial.replace(assertion.value, R"(\\\0)");
  return {{"type", negation + "regex"}, {"value", replace_all(inert(pattern), "\u2060", "(?:)")}};
}

Json test_of(const Row& row) {
  Json vars{{"query", inert(row.question)},
            {"reference", inert(reference_of(row))},
            {"context", inert(join(contexts_of(row), "\n\n"))}};
  std::vector<std::string> turns;
  turns.reserve(row.history.size());
  for (const Turn& turn : row.history) turns.push_back(turn.role + ": " + turn.content);
  if (!turns.empty()) vars["history"] = inert(join(turns, "\n"));

  Json checks = Json::array();
  const auto add_rubric = [&](const char* rubric) {
    checks.push_back({{"type", "llm-rubric"}, {"value", rubric}});
  };
  if (row.expect == Expect::refuse)
    add_rubric("Says that it does not know or cannot find the answer, and does not make one up.");
  if (row.expect == Expect::flag_conflict)
    add_rubric("Points out that the sources disagree. {{reference}}");
  if (row.expect == Expect::correct)
    add_rubric("Corrects what the question wrongly assumes. {{reference}}");
  if (row.expect == Expect::answer && !row.answer.empty())
    checks.push_back({{"type", "factuality"}, {"value", "{{reference}}"}});
  for (const Assertion& assertion : row.assertions) checks.push_back(assertion_of(assertion));

  Json tags = Json::array();
  for (const std::string& tag : row.tags) tags.push_back(inert(tag));
  return {{"description", inert(row.id)},
          {"vars", std::move(vars)},
          {"assert", std::move(checks)},
          {"metadata",
           {{"id", inert(row.id)},
            {"kind", name_of(row.kind)},
            {"topic", inert(row.topic)},
            {"tags", tags},
            {"must_pass", row.must_pass}}},
          {"options", {{"disableVarExpansion", true}}}};
}

}  // namespace

Exported write_promptfoo(const ExportRequest& request) { return array_or_lines(request, test_of); }

}  // namespace goldsmith::dataset
