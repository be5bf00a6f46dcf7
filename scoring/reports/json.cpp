#include <nlohmann/json.hpp>

#include "base/error.h"
#include "scoring/reports/report.h"

namespace goldsmith::scoring {
namespace {

// The three groups, with null for what is undefined, and then what stands behind them.
Json summary_json(const Summary& summary, const std::vector<Metric>& metrics) {
  Json json = Json::object();
  Json intervals = Json::object();
  Json counts = Json::object();
  Json undecided = Json::object();
  for (const Metric& metric : metrics) {
    const Average average = summary.of(metric.name);
    const std::optional<double> mean = average.mean();
    json[name_of(metric.stage)][metric.name] = mean ? Json(*mean) : Json();
    if (mean) intervals[metric.name] = average.interval();
    if (mean) counts[metric.name] = average.rows;
    if (average.undecided > 0) undecided[metric.name] = average.undecided;
  }
  Json blamed = Json::object();
  for (const auto& [blame, count] : summary.blamed) blamed[name_of(blame)] = count;
  json.update({{"scored", summary.rows},
               {"intervals", intervals},
               {"counts", counts},
               {"undecided", undecided},
               {"blamed", blamed},
               {"failure_points", summary.failure_points}});
  return json;
}

Json row_json(const RowScore& row, const std::vector<Metric>& metrics, bool with_reason) {
  Json json{{"id", row.id}, {"blame", name_of(row.blame)}};
  const auto add = [&](const char* name, const auto& value) {
    if (!value.empty()) json[name] = value;
  };
  add("fixture", row.fixture);
  add("failure_point", row.failure_point);
  add("failed", row.failed);
  add("undecided", row.undecided);
  add("replay", row.replay);
  if (with_reason) add("reason", row.reason);
  if (row.is_live_extra) json["live"] = true;
  json["version"] = row.version;
  for (const char* stage : kNames<Stage>) json[stage] = Json::object();
  for (const Metric& metric : metrics) {
    if (const auto value = row.values.find(metric.name); value != row.values.end())
      json[name_of(metric.stage)][metric.name] = value->second;
  }
  return json;
}

Json rows_json(const std::vector<const RowScore*>& rows) {
  Json list = Json::array();
  for (const RowScore* row : rows)
    list.push_back({{"id", key_of(row->id, row->fixture)}, {"blame", name_of(row->blame)}});
  return list;
}

Json verdict_json(const Verdict& verdict) {
  Json json{{"passed", verdict.passed()},
            {"warnings", verdict.warnings},
            {"failed_must_pass", rows_json(verdict.failed_must_pass)}};
  for (const Check& check : verdict.checks)
    json["checks"].push_back({{"stage", check.stage.empty() ? Json() : Json(check.stage)},
                              {"name", check.name},
                              {"passed", check.passed},
                              {"detail", check.detail}});
  if (!verdict.comparison) return json;
  Json shifts = Json::array();
  for (const Shift& shift : verdict.comparison->shifts) {
    shifts.push_back({{"stage", name_of(shift.metric.stage)},
                      {"metric", shift.metric.name},
                      {"before", shift.before},
                      {"after", shift.after},
                      {"better", shift.better},
                      {"worse", shift.worse},
                      {"p_value", shift.p_value},
                      {"beyond_noise", shift.is_beyond_noise()}});
  }
  json["baseline"] = {{"shared_rows", verdict.comparison->shared},
                      {"shifts", shifts},
                      {"worse", rows_json(verdict.comparison->worse)},
                      {"changed_pins", verdict.comparison->changed_pins}};
  return json;
}

}  // namespace

Json to_json(const Report& report, bool with_reasons) {
  const Scores& scores = report.scores;
  const std::vector<Metric> metrics = metrics_of(scores.grading);
  const Breakdown breakdown(scores);
  Json json = report.verdict != nullptr ? verdict_json(*report.verdict) : Json::object();
  json.update(summary_json(breakdown.all, metrics));
  json.update({{"graders", scores.graders},
               {"lexical_estimates", scores.grading.judge.empty()},
               {"commit", scores.commit},
               {"release", scores.release.empty() ? Json() : Json(scores.release)},
               {"pins", scores.pins},
               {"missing", scores.missing},
               {"failed_judgements", scores.failed_judgements},
               {"not_applicable", scores.not_applicable},
               {"outdated", scores.outdated},
               {"by", Json::object()}});
  if (breakdown.live.rows > 0) json["live"] = summary_json(breakdown.live, metrics);
  for (const auto& [dimension, classes] : breakdown.classes) {
    for (const auto& [value, summary] : classes)
      json["by"][dimension][value] = summary_json(summary, metrics);
  }
  Json& rows = json["rows"] = Json::array();
  for (const RowScore& row : scores.rows)
    rows.push_back(row_json(row, metrics, with_reasons && report.may_quote(row)));
  return json;
}

Scores scores_from(const Json& json) {
  try {
    Scores scores{.graders = json.at("graders"), .pins = json.at("pins")};
    for (const Json& saved : json.at("rows")) {
      RowScore& row = scores.rows.emplace_back(
          RowScore{saved.at("id"), saved.value("fixture", ""), saved.at("version")});
      row.failed = saved.value("failed", row.failed);
      for (const char* stage : kNames<Stage>) row.values.merge(saved.at(stage).get<Values>());
    }
    return scores;
  } catch (const Json::exception&) {
    throw InputError("the baseline is not the JSON that 'goldsmith score' writes");
  }
}

}  // namespace goldsmith::scoring
