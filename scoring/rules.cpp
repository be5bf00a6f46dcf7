#include "scoring/rules.h"

#include <toml++/toml.h>

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "schema/settings.h"
#include "text/regex.h"

namespace goldsmith::scoring {
namespace {

constexpr std::string_view kStages = "retrieval assembly generation";
constexpr std::string_view kDimensions = "kind topic tag document_type overlap fixture";

[[noreturn]] void fail(const toml::node& node, const std::string& complaint) {
  throw InputError("{}:{}: {}", kSettingsFile, node.source().begin.line, complaint);
}

const toml::table& table_of(const toml::node& node) {
  if (!node.is_table()) fail(node, "expected a table, as in [gate.retrieval]");
  return *node.as_table();
}

double share_of(const toml::node& node) {
  const double share = node.value_or(-1.0);
  if (!(share >= 0 && share <= 1)) fail(node, "expected a number from 0 to 1");
  return share;
}

std::size_t count_of(const toml::node& node) {
  const std::int64_t count = node.value_or(std::int64_t{-1});
  if (count < 0) fail(node, "expected a whole number from 0 up");
  return static_cast<std::size_t>(count);
}

void read_stage(const std::string& stage, const toml::node& node, Threshold threshold,
                Rules& rules) {
  static const text::Regex kCut(R"(@[1-9]\d{0,5}$)");
  if (!one_of(stage, kStages))
    fail(node, fmt::format("'{}' is not a stage, a class of rows or a setting of the gate", stage));
  threshold.stage = parse_name<Stage>(stage);
  std::vector<std::string> known;
  for (const Metric& metric : metrics_of({.rubrics = rules.rubrics})) {
    if (metric.stage == threshold.stage) known.push_back(metric.name);
  }
  for (const auto& [name, limit] : table_of(node)) {
    threshold.metric = name.str();
    if (std::ranges::count(known, kCut.replace(threshold.metric, "@5")) == 0)
      fail(limit, fmt::format("'{}' is not one of the {} metrics: {}", threshold.metric, stage,
                              join(known, ", ")));
    threshold.limit = share_of(limit);
    rules.thresholds.push_back(threshold);
  }
}

void read_gate(const toml::table& gate, Rules& rules) {
  for (const auto& [key, node] : gate) {
    const std::string name(key.str());
    if (name == "min_rows") {
      rules.min_rows = count_of(node);
    } else if (name == "max_regressions") {
      rules.max_regressions = count_of(node);
    } else if (name == "max_outdated") {
      rules.max_outdated = share_of(node);
    } else if (name == "max_undecided") {
      rules.max_undecided = share_of(node);
    } else if (!one_of(name, kDimensions)) {
      read_stage(name, node, {}, rules);
    } else {
      for (const auto& [value, stages] : table_of(node)) {
        for (const auto& [stage, limits] : table_of(stages))
          read_stage(std::string(stage.str()), limits,
                     {.dimension = name, .value = std::string(value.str())}, rules);
      }
    }
  }
}

}  // namespace

Rules parse_rules(std::string_view toml) {
  parse_settings(toml);  // It names the line of a fault in the syntax.
  const toml::table table = toml::parse(toml);
  Rules rules;
  if (const toml::node* graders = table.get("graders")) {
    for (const auto& [name, node] : table_of(*graders)) {
      const Rubric rubric{std::string(name.str()), node.value_or(std::string())};
      if (rubric.text.empty()) fail(node, R"(write a grader as: polite = "The answer is polite.")");
      if (std::ranges::count(metrics_of({}), rubric.name, &Metric::name) > 0 ||
          rubric.name == "result" || contains(rubric.name, "@"))
        fail(node, "that name is a built-in metric's");
      rules.rubrics.push_back(rubric);
    }
  }
  if (const toml::node* gate = table.get("gate")) read_gate(table_of(*gate), rules);
  std::ranges::stable_sort(rules.thresholds, {}, [](const Threshold& t) {
    return std::pair(!t.dimension.empty(), t.stage);
  });
  return rules;
}

void note_unrun_graders(const Rules& rules, Reporter& reporter) {
  if (!rules.rubrics.empty())
    reporter.note("The graders in goldsmith.toml need --model, and were not run.");
}

}  // namespace goldsmith::scoring
