#pragma once

#include <span>
#include <string>
#include <vector>

#include "schema/json.h"
#include "scoring/gate.h"
#include "scoring/results.h"
#include "scoring/summary.h"

// One file for each form of report.
namespace goldsmith::scoring {

struct Report {
  const Scores& scores;
  std::span<const Case> cases;  // These two go with the scores' rows, one for one.
  std::span<const Result* const> results;
  const Verdict* verdict = nullptr;  // Null without a gate.
  bool reveal = false;

  [[nodiscard]] bool may_quote(const RowScore& row) const { return reveal || !row.holdout; }
};

// What the terminal, Markdown and HTML all show, as plain text.
struct Section {
  struct Bar {
    double mean;
    std::pair<double, double> interval;
  };
  std::string title;
  std::vector<std::string> lines;
  std::vector<std::vector<std::string>> table;  // With a header first.
  std::vector<std::optional<Bar>> bars;         // One for each row below the header, or none.
  bool is_detail = false;
};

std::string headline_of(const Report& report);
// A table of rows or classes has at most `most`.
std::vector<Section> sections_of(const Report& report, std::size_t most);

std::string to_terminal(const Report& report);
std::string to_markdown(const Report& report);
std::string to_html(const Report& report);
std::string to_junit(const Report& report);

// It holds no text of any row or answer unless `with_reasons`, so that it can be committed.
Json to_json(const Report& report, bool with_reasons);
// What a comparison needs of that JSON. Throws InputError.
Scores scores_from(const Json& json);

// The head of a self-contained page, and its heading.
std::string html_opening(const std::string& headline, bool is_bad);
// For XML and HTML, in content and in attributes.
std::string escaped(std::string_view text);

}  // namespace goldsmith::scoring
