#include "cli/row_report.h"

#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "cli/output.h"
#include "text/unicode.h"

namespace goldsmith::cli {
namespace {

void print_field(std::string_view label, std::string_view value) {
  if (!value.empty()) print("{:<12}{}", label, replace_all(value, "\n", "\n            "));
}

void print_places(std::string_view label, const std::vector<Evidence>& places) {
  for (const Evidence& place : places) {
    const std::string span =
        place.span ? fmt::format(" [{}:{}]", place.span->start, place.span->end) : "";
    print_field(label, trim(place.doc + span + "\n" + place.quote));
  }
}

// By field, {before, after}; or null where that would show a holdout row's text.
Json fields_json(const Row& before, const Row& after, bool is_hidden) {
  const Json old(before);
  const Json now(after);
  Json fields = Json::object();
  for (const std::string& name : differing_fields(before, after)) {
    const bool is_label = one_of(name, "status holdout seen_by_tuning must_pass kind expect");
    fields[name] = is_hidden && !is_label ? Json()
                                          : Json{{"before", old.value(name, Json())},
                                                 {"after", now.value(name, Json())}};
  }
  return fields;
}

std::string shown(const Json& value) {
  return value.is_string() ? text::single_line(value.get<std::string>()) : value.dump();
}

}  // namespace

void print_row(const Row& row) {
  for (const Turn& turn : row.history) print_field("Earlier", turn.role + ": " + turn.content);
  print_field("Question", row.question);
  print_field("Expect", name_of(row.expect));
  print_field("Answer", row.answer);
  print_places("Evidence", row.evidence);
  for (const Assertion& assertion : row.assertions)
    print_field("Assertion", fmt::format("{}: {}", name_of(assertion.type), assertion.value));
  print_field("Failed with", row.failed_answer);
  print_field("Note", row.note);
  print_places("Suggested", row.suggestions);
  if (row.planted) print_field("Planted", row.planted->text);
  print_places("Also in", row.also_answered_by);
  print_places("Near miss", row.distractors);
  print_field("Topic", row.topic);
  print_field("Tags", join(row.tags, ", "));
  print_field("Parent", row.parent);
  print_field("Checks", join(row.checks, ", "));
  print_field("Reviewer", row.reviewer);
  print_field("Metadata", row.metadata);
  print_field("Source",
              fmt::format("{}{}", name_of(row.provenance.source),
                          row.provenance.run.empty() ? "" : ", run " + row.provenance.run));
  if (row.provenance.count > 1) print_field("Asked", counted(row.provenance.count, "time"));
  for (const TraceNote& trace : row.provenance.traces) {
    std::string line = fmt::format("{}: {}{}", trim(trace.id + " " + trace.time), trace.reason,
                                   trace.stage.empty() ? "" : "; likely " + trace.stage);
    for (const auto& [key, value] : trace.config)
      line += fmt::format("{}{}={}", key == trace.config.begin()->first ? "\n" : ", ", key, value);
    print_field("Trace", line);
  }
}

void print_difference(const dataset::Difference& difference, bool reveal) {
  std::map<std::string_view, std::size_t> counts;
  for (const dataset::RowChange& change : difference.rows) {
    const bool is_hidden = change.is_held && !reveal;
    ++counts[change.verb()];
    print("{:<8} {}  {}", change.verb(), change.row().id,
          is_hidden ? "(holdout)" : text::single_line(change.row().question));
    if (!change.before || !change.after) continue;
    const Json fields = fields_json(*change.before, *change.after, is_hidden);
    for (const auto& [name, field] : fields.items()) {
      print("    {}: {}", name,
            field.is_null() ? "changed; --reveal shows how"
                            : shown(field["before"]) + " → " + shown(field["after"]));
    }
  }
  for (const dataset::FileChange& file : difference.files) print("{:<8} {}", file.verb, file.path);
  print("Rows: {} added, {} changed, {} removed.", counts["added"], counts["changed"],
        counts["removed"]);
}

Json difference_json(const dataset::Difference& difference, bool reveal) {
  Json json{{"added", Json::array()},
            {"changed", Json::array()},
            {"removed", Json::array()},
            {"files", Json::array()}};
  for (const dataset::RowChange& change : difference.rows) {
    const bool is_hidden = change.is_held && !reveal;
    Json entry{{"id", change.row().id}, {"holdout", change.row().holdout}};
    if (!is_hidden) entry["question"] = change.row().question;
    if (change.before && change.after)
      entry["fields"] = fields_json(*change.before, *change.after, is_hidden);
    json[change.verb()].push_back(std::move(entry));
  }
  for (const dataset::FileChange& file : difference.files)
    json["files"].push_back({{"path", file.path}, {"change", file.verb}});
  return json;
}

void print_doubts(std::string_view title, const std::vector<Row>& rows, bool reveal) {
  if (!rows.empty()) print("\n{}: {}", title, counted(rows.size(), "row"));
  for (const Row& row : rows) {
    const bool is_hidden = row.holdout && !reveal;
    print("{}  {}{}", row.id, is_hidden ? "(holdout) " : "", row.note);
    if (is_hidden) continue;
    print_field("  Question", row.question);
    for (const Evidence& place : row.evidence) {
      if (!place.span) print_field("  Old text", place.quote);
    }
    for (const Evidence& place : row.suggestions) {
      const bool is_elsewhere = std::ranges::any_of(row.evidence, [&](auto& old) {
        return old.doc != place.doc && old.quote == place.quote;
      });
      print_field(is_elsewhere ? "  Also in" : "  New text",
                  is_elsewhere ? place.doc : place.quote);
    }
  }
}

Json doubts_json(const std::vector<Row>& rows, bool reveal) {
  Json list = Json::array();
  for (const Row& row : rows) {
    list.push_back({{"id", row.id}, {"holdout", row.holdout}, {"note", row.note}});
    if (reveal || !row.holdout)
      list.back().update({{"question", row.question},
                          {"evidence", row.evidence},
                          {"suggestions", row.suggestions}});
  }
  return list;
}

}  // namespace goldsmith::cli
