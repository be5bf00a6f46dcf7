#include <fmt/core.h>

#include "base/strings.h"
#include "scoring/reports/report.h"
#include "text/unicode.h"

namespace goldsmith::scoring {
namespace {

class Suite {
 public:
  explicit Suite(std::string name) : name_(std::move(name)) {}

  // `outcome` is "failure", "skipped", or empty for a pass.
  void add(std::string_view group, std::string_view name, std::string_view outcome,
           std::string_view message) {
    ++tests_;
    failures_ += outcome == "failure" ? 1 : 0;
    skipped_ += outcome == "skipped" ? 1 : 0;
    cases_ +=
        fmt::format(R"(    <testcase classname="{}.{}" name="{}")", name_, group, escaped(name));
    cases_ += outcome.empty()
                  ? "/>\n"
                  : fmt::format("><{} message=\"{}\"/></testcase>\n", outcome, escaped(message));
  }

  [[nodiscard]] std::string xml() const {
    return fmt::format(
        "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"0\" skipped=\"{}\">\n{}  "
        "</testsuite>\n",
        name_, tests_, failures_, skipped_, cases_);
  }

 private:
  std::string name_;
  std::string cases_;
  std::size_t tests_ = 0;
  std::size_t failures_ = 0;
  std::size_t skipped_ = 0;
};

}  // namespace

std::string escaped(std::string_view text) {
  std::string safe = replace_all(text::printable(text), "&", "&amp;");
  // The last two are not characters that XML allows.
  for (const auto& [from, to] : {std::pair{"<", "&lt;"},
                                 {">", "&gt;"},
                                 {"\"", "&quot;"},
                                 {"\xEF\xBF\xBE", ""},
                                 {"\xEF\xBF\xBF", ""}})
    safe = replace_all(safe, from, to);
  return safe;
}

std::string to_junit(const Report& report) {
  Suite checks("gate");
  Suite rows("rows");
  if (report.verdict != nullptr) {
    for (const Check& check : report.verdict->checks)
      checks.add(check.stage.empty() ? "checks" : check.stage, check.name,
                 check.passed ? "" : "failure", check.detail);
  }
  // A gate that passes must not turn the build red, so its failed rows are only skipped.
  const char* failure =
      report.verdict != nullptr && report.verdict->passed() ? "skipped" : "failure";
  for (std::size_t i = 0; i < report.scores.rows.size(); ++i) {
    const RowScore& row = report.scores.rows[i];
    rows.add(
        name_of(report.cases[i].row.kind), key_of(row.id, row.fixture),
        row.blame == Blame::none ? "" : failure,
        name_of(row.blame) + (report.may_quote(row)
                                  ? ": " + row.reason + " Question: " + report.cases[i].row.question
                                  : ""));
  }
  return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"goldsmith\">\n" +
         (report.verdict != nullptr ? checks.xml() : "") + rows.xml() + "</testsuites>\n";
}

}  // namespace goldsmith::scoring
