#include <fmt/core.h>

#include <algorithm>

#include "base/strings.h"
#include "scoring/metrics/sightings.h"
#include "scoring/reports/report.h"
#include "text/unicode.h"

namespace goldsmith::scoring {
namespace {

constexpr std::size_t kMostRows = 500;
constexpr std::size_t kMostChunks = 10;
constexpr std::size_t kWidestChunk = 1500;

constexpr const char* kHead = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --line: #8884; --bar: #b8860b; --bad: #d6453d; }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 72rem; margin: 2rem auto; padding: 0 1rem; }
h2 { margin: 2rem 0 .4rem; font-size: 1.15rem; } h3 { font-size: .85rem; opacity: .7; margin: .8rem 0 .2rem; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { text-align: start; padding: .25rem 1.2rem .25rem 0; border-bottom: 1px solid var(--line); }
.bad { color: var(--bad); } td.bad { font-weight: 600; }
details { border-bottom: 1px solid var(--line); padding: .4rem 0; } summary { cursor: pointer; }
.sides { display: grid; grid-template-columns: 1fr 1fr; gap: 1.5rem; }
blockquote { margin: .3rem 0; padding: .3rem .6rem; border-inline-start: 3px solid var(--line); white-space: pre-wrap; overflow-wrap: anywhere; }
blockquote.hit { border-color: var(--bar); background: #b8860b22; } small { display: block; opacity: .7; }
</style>
)";

std::string chart_of(const std::optional<Section::Bar>& bar) {
  if (!bar) return "";
  return fmt::format(
      R"x(<svg width="200" height="14" role="img" aria-label="{:.2f}"><rect width="200" height="14" fill="var(--line)"/>)x"
      R"x(<rect width="{:.0f}" height="14" fill="var(--bar)"/><path d="M{:.0f} 3v8m0-4H{:.0f}m0-4v8" stroke="currentColor"/></svg>)x",
      bar->mean, 200 * bar->mean, 200 * bar->interval.first, 200 * bar->interval.second);
}

std::string table_of(const Section& section) {
  std::string html;
  for (std::size_t row = 0; row < section.table.size(); ++row) {
    html += "<tr>";
    for (const std::string& cell : section.table[row]) {
      if (!section.bars.empty() && &cell == &section.table[row][2])
        html += "<td>" + (row == 0 ? "" : chart_of(section.bars[row - 1]));
      html += (row == 0         ? "<th>"
               : cell == "FAIL" ? "<td class=\"bad\">"
                                : "<td dir=\"auto\">") +
              escaped(cell);
    }
    html += "\n";
  }
  return html.empty() ? "" : "<table>\n" + html + "</table>\n";
}

std::string quoted(std::string_view label, std::string_view text, bool is_hit = false) {
  return fmt::format("<blockquote dir=\"auto\"{}><small>{}</small>{}</blockquote>",
                     is_hit ? " class=\"hit\"" : "", escaped(label),
                     escaped(text::shorten(text, kWidestChunk)));
}

std::string chunks_of(const char* title, const Row& row, const std::vector<Retrieved>& chunks) {
  const Sightings seen = sight(row, chunks, {});
  std::string html = fmt::format("<h3>{}: {}</h3>", title, counted(chunks.size(), "item"));
  for (std::size_t i = 0; i < chunks.size(); ++i) {
    if (i < kMostChunks || seen.grades[i] > 0)
      html +=
          quoted(fmt::format("{}. {}", i + 1, chunks[i].doc), chunks[i].text, seen.grades[i] > 0);
  }
  return html;
}

std::string details_of(const Case& tested, const Result& result, const RowScore& score) {
  const Row& row = tested.row;
  std::string html = fmt::format(
      "<details><summary dir=\"auto\"><b>{}</b> · {} · {}</summary><p>{}</p><div "
      "class=\"sides\"><div><h3>Expected: {}</h3>",
      name_of(score.blame), escaped(key_of(row.id, tested.fixture)), escaped(row.question),
      escaped(score.reason), name_of(row.expect));
  if (!row.answer.empty()) html += quoted("", row.answer);
  if (!row.evidence.empty()) html += "<h3>Evidence</h3>";
  for (std::size_t i = 0; i < std::min(row.evidence.size(), kMostChunks); ++i)
    html += quoted(row.evidence[i].doc, row.evidence[i].quote, true);
  html += "</div><div>";
  if (result.answer) html += "<h3>Answer</h3>" + quoted("", *result.answer);
  if (result.retrieved) html += chunks_of("Retrieved", row, *result.retrieved);
  std::vector<Retrieved> context;
  for (const std::string& text :
       tested.fixture.empty() ? result.context.value_or(tested.contexts) : tested.contexts)
    context.push_back({"", text});
  if (score.blame == Blame::assembly || !result.retrieved)
    html += chunks_of("Context", row, context);
  return html + "</div></div></details>\n";
}

}  // namespace

std::string html_opening(const std::string& headline, bool is_bad) {
  return fmt::format("{0}<title>{1}</title>\n<h1{2}>{1}</h1>\n", kHead, escaped(headline),
                     is_bad ? " class=\"bad\"" : "");
}

std::string to_html(const Report& report) {
  std::string html =
      html_opening(headline_of(report), report.verdict != nullptr && !report.verdict->passed());
  std::vector<Section> sections = sections_of(report, kMostRows);
  // Long lists of rows go below the charts.
  std::ranges::stable_partition(sections, [](const Section& section) {
    return section.table.empty() || section.table[0][0] != "Row";
  });
  for (const Section& section : sections) {
    html += "<h2>" + escaped(section.title) + "</h2>\n";
    for (const std::string& line : section.lines) html += "<p>" + escaped(line) + "</p>\n";
    html += table_of(section);
  }
  std::size_t shown = 0;
  for (std::size_t i = 0; i < report.scores.rows.size() && shown < kMostRows; ++i) {
    const RowScore& row = report.scores.rows[i];
    if (row.blame == Blame::none || !report.may_quote(row)) continue;
    if (shown++ == 0) html += "<h2>Each failed row's evidence, beside what was retrieved</h2>\n";
    html += details_of(report.cases[i],
                       report.results[i] != nullptr ? *report.results[i] : Result{}, row);
  }
  return html + "</html>\n";
}

}  // namespace goldsmith::scoring
