#include "schema/row.h"

#include <fmt/core.h>

#include "base/strings.h"
#include "schema/document.h"

namespace goldsmith {
namespace {

void check_place(const Evidence& place, std::vector<std::string>& problems) {
  if (place.doc.empty() && place.quote.empty()) {
    problems.emplace_back("evidence needs a doc or a quote");
  }
  if (!place.doc.empty() && !is_valid_doc_id(place.doc)) {
    problems.push_back(fmt::format("'{}' is not a path below the corpus folder", place.doc));
  }
  if (place.span && (place.doc.empty() || place.span->start >= place.span->end)) {
    problems.emplace_back("a span needs a doc, and a start before its end");
  }
}

}  // namespace

const Evidence* source_of(const Row& row) {
  if (!row.evidence.empty()) return row.evidence.data();
  return row.distractors.empty() ? nullptr : row.distractors.data();
}

std::vector<std::string> problems_of(const Row& row) {
  std::vector<std::string> problems;
  if (row.id.empty()) problems.emplace_back("the id is empty");
  if (trim(row.question).empty()) problems.emplace_back("the question is empty");
  if (row.kind != Kind::unspecified && row.expect != expectation_of(row.kind)) {
    problems.push_back(fmt::format("kind {} goes with expect {}, not {}", name_of(row.kind),
                                   name_of(expectation_of(row.kind)), name_of(row.expect)));
  }
  if (row.expect == Expect::refuse && !row.evidence.empty()) {
    problems.emplace_back("a row that expects a refusal cannot have evidence");
  }
  if (is_live(row) && !has_label(row)) {
    problems.emplace_back("the row has no evidence, answer or assertion");
  }
  if (row.planted && !contains(row.planted->text, row.planted->quote)) {
    problems.emplace_back("the planted quote is not in the planted text");
  }
  for (const Assertion& assertion : row.assertions) {
    if (assertion.value.empty()) problems.emplace_back("an assertion needs a value");
  }
  for (const auto* places : place_lists(row)) {
    for (const Evidence& place : *places) check_place(place, problems);
  }
  return problems;
}

}  // namespace goldsmith
