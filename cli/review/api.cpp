#include "cli/review/api.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/chart.h"
#include "cli/row_report.h"
#include "dataset/edit/values.h"
#include "text/values.h"

namespace goldsmith::cli {
namespace {

using dataset::Catalogue;
using dataset::Sitting;

constexpr std::size_t kPage = 50;

std::string text_at(const Json& parameters, const char* name) {
  return text::as_text(text::member(parameters, name));
}

Json counts(const Sitting& sitting) {
  return {{"holdout", sitting.catalogue().waiting(true)},
          {"tuning", sitting.catalogue().waiting(false)},
          {"uncommitted", sitting.uncommitted()}};
}

Json views_json(const std::vector<dataset::SourceView>& views) {
  Json list = Json::array();
  for (const dataset::SourceView& view : views) {
    Json marks = Json::array();
    for (const Span mark : view.marks) marks.push_back({mark.start, mark.end});
    list.push_back({{"title", view.title},
                    {"doc", view.doc},
                    {"text", view.text},
                    {"offset", view.offset ? Json(*view.offset) : Json()},
                    {"marks", marks},
                    {"is_evidence", view.is_evidence}});
  }
  return list;
}

Json row_json(Sitting& sitting, const Row& row) {
  return {{"row", row},
          {"version", dataset::version_of(row)},
          {"sources", views_json(sitting.sources(row))},
          {"counts", counts(sitting)}};
}

Json entries_json(const std::vector<const Catalogue::Entry*>& entries) {
  Json rows = Json::array();
  for (const Catalogue::Entry* entry : entries)
    rows.push_back({{"id", entry->id},
                    {"question", entry->question},
                    {"kind", name_of(entry->kind)},
                    {"status", name_of(entry->status)},
                    {"topic", *entry->topic},
                    {"must_pass", entry->must_pass}});
  return {{"rows", rows}, {"has_more", entries.size() == kPage}};
}

Json overview(Sitting& sitting, const Json& /*parameters*/) {
  const dataset::Coverage coverage = sitting.catalogue().coverage();
  return {{"name", sitting.dataset().repository().folder().filename().string()},
          {"reviewer", sitting.reviewer()},
          {"counts", counts(sitting)},
          {"rows", coverage.rows},
          {"topics", coverage_json(coverage.topics)},
          {"kinds", coverage_json(coverage.kinds)},
          {"sides", coverage_json(coverage.sides)},
          {"statuses", coverage_json(coverage.statuses)}};
}

Json queue(Sitting& sitting, const Json& parameters) {
  return entries_json(sitting.catalogue().queue(parameters.value("holdout", false),
                                                parameters.value("skip", 0U), kPage));
}

Json search(Sitting& sitting, const Json& parameters) {
  dataset::Selection selection{.holdout = parameters.value("holdout", false),
                               .search = text_at(parameters, "search")};
  if (const std::string kind = text_at(parameters, "kind"); !kind.empty())
    selection.kinds = {parse_name<Kind>(kind)};
  if (const std::string status = text_at(parameters, "status"); !status.empty())
    selection.statuses = {parse_name<Status>(status)};
  if (const std::string topic = text_at(parameters, "topic"); !topic.empty())
    selection.topics = {topic == dataset::kNoTopic ? "" : topic};
  return entries_json(sitting.catalogue().search(selection, parameters.value("skip", 0U), kPage));
}

Json history(Sitting& sitting, const Json& parameters) {
  Json events = Json::array();
  for (const dataset::Event& event :
       dataset::history_of(sitting.dataset(), text_at(parameters, "id")))
    events.push_back({{"commit", event.commit.id},
                      {"author", event.commit.author},
                      {"time", event.commit.time},
                      {"message", split(event.commit.message, '\n')[0]},
                      {"change", event.change}});
  return events;
}

Json decide(Sitting& sitting, const Json& parameters) {
  constexpr std::array kCalls{"none", "approve", "reject", "unanswerable"};
  dataset::Verdict verdict{.call = static_cast<dataset::Verdict::Call>(
                               index_of_name(parameters.value("call", "none"), kCalls)),
                           .comment = text_at(parameters, "comment")};
  if (parameters.contains("question")) verdict.question = text_at(parameters, "question");
  if (parameters.contains("answer")) verdict.answer = text_at(parameters, "answer");
  if (parameters.contains("must_pass")) verdict.must_pass = parameters["must_pass"].get<bool>();
  if (parameters.contains("evidence"))
    verdict.evidence = parse_row(Json{{"evidence", parameters["evidence"]}}.dump()).evidence;
  return row_json(sitting, sitting.decide(text_at(parameters, "id"), text_at(parameters, "version"),
                                          std::move(verdict)));
}

}  // namespace

Json answer(Sitting& sitting, const std::string& name, const Json& parameters) {
  static const std::map<std::string, Json (*)(Sitting&, const Json&)> kCalls{
      {"overview", overview},
      {"queue", queue},
      {"search", search},
      {"history", history},
      {"decide", decide},
      {"row",
       [](Sitting& s, const Json& given) { return row_json(s, s.row(text_at(given, "id"))); }},
      {"passages",
       [](Sitting& s, const Json& given) {
         return views_json(s.search_corpus(text_at(given, "search")));
       }},
      {"releases", [](Sitting& s, const Json&) { return releases_json(s.dataset()); }},
      {"undo", [](Sitting& s, const Json&) { return row_json(s, s.undo()); }},
      {"commit",
       [](Sitting& s, const Json&) {
         s.commit();
         return counts(s);
       }},
  };
  const auto call = kCalls.find(name);
  if (call == kCalls.end() || !parameters.is_object())
    throw InputError("the page has no such request");
  sitting.catch_up();
  try {
    return call->second(sitting, parameters);
  } catch (const Json::type_error&) {
    throw InputError("a parameter has the wrong type");
  }
}

}  // namespace goldsmith::cli
