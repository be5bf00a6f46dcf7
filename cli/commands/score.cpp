// `score`, and `gate`, which scores and then judges.
#include <charconv>
#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "cli/model_options.h"
#include "cli/output.h"
#include "cli/selectors.h"
#include "dataset/evaluation/evaluation.h"

namespace goldsmith::cli {
namespace {

struct Arguments {
  dataset::ScoreOptions options;
  std::string results;
  std::vector<std::string> cuts;
  std::uint64_t min_grade = 1;
  std::vector<std::string> pins;
  std::string save;
  std::string baseline;
  std::string junit;
  std::string markdown;
  std::string html;
  bool reveal = false;
  Selectors selectors;
};

std::shared_ptr<Arguments> declare(Options& options) {
  auto arguments = std::make_shared<Arguments>();
  dataset::ScoreOptions& chosen = arguments->options;
  options.required("results", arguments->results,
                   "The application's results: JSON Lines or a TREC run");
  options.repeated("--k", arguments->cuts,
                   "The cut, or several with commas; the first decides blame (default: 5)");
  options.count("--min-grade", arguments->min_grade,
                "The least grade of a relevant document (default: 1)");
  options.text("--encoding", chosen.encoding, "The file's encoding, if it does not state one");
  options.repeated("--pin", arguments->pins, "KEY=VALUE of the application, such as chunker=v2");
  options.text("--save", arguments->save, "Commit the scores under this name");
  options.text("--junit", arguments->junit, "Also write JUnit XML to this file");
  options.text("--markdown", arguments->markdown, "Also write Markdown for a pull request");
  options.text("--html", arguments->html, "Also write a self-contained report");
  options.flag("--reveal", arguments->reveal, "Show the text of holdout rows");
  arguments->selectors.declare_with_versions(options);
  declare_model(options, chosen.judge, "The judge");
  return arguments;
}

dataset::ScoreOptions options_of(const Arguments& arguments) {
  constexpr std::uint64_t kHighestGrade = 127;
  dataset::ScoreOptions options = arguments.options;
  options.selection = arguments.selectors.selection();
  if (arguments.min_grade < 1 || arguments.min_grade > kHighestGrade)
    throw InputError("--min-grade: give a number from 1 to {}", kHighestGrade);
  options.min_grade = static_cast<int>(arguments.min_grade);
  for (const std::string& list : arguments.cuts) {
    for (const std::string_view text : split(list, ',')) {
      std::size_t cut = 0;
      if (std::from_chars(text.begin(), text.end(), cut).ptr != text.end() || cut == 0)
        throw InputError("--k: '{}' is not a whole number from 1 up", text);
      if (std::ranges::count(options.cuts, cut) == 0) options.cuts.push_back(cut);
    }
  }
  for (const std::string& pin : arguments.pins) {
    if (!contains(pin, "=") || pin.starts_with('='))
      throw InputError("--pin: write KEY=VALUE, as in chunker=v2");
    options.pins[pin.substr(0, pin.find('='))] = pin.substr(pin.find('=') + 1);
  }
  return options;
}

Exit run_scoring(const Arguments& arguments, bool is_gate, const Context& context) {
  const dataset::ScoreOptions options = options_of(arguments);
  const auto dataset = dataset::Dataset::open(context.dataset);
  if (!arguments.save.empty()) dataset::require_new_score_name(dataset, arguments.save);
  std::optional<scoring::Scores> baseline;
  if (!arguments.baseline.empty())
    baseline = dataset::baseline_of(dataset, arguments.baseline, options, context.reporter);
  const dataset::Evaluation done =
      dataset::evaluate(dataset, arguments.results, options, context.reporter);
  if (done.requests_written > 0) {
    report_batch(done.requests_written, options.judge, context);
    return is_gate ? Exit::check_failed : Exit::ok;
  }
  std::optional<scoring::Verdict> verdict;
  if (is_gate) verdict = scoring::gate(done.scores, done.rules, baseline ? &*baseline : nullptr);
  const scoring::Report report{done.scores, done.cases.all, done.joined,
                               verdict ? &*verdict : nullptr, arguments.reveal};
  if (!arguments.junit.empty()) write_user_file(arguments.junit, scoring::to_junit(report));
  if (!arguments.markdown.empty())
    write_user_file(arguments.markdown, scoring::to_markdown(report));
  if (!arguments.html.empty()) write_user_file(arguments.html, scoring::to_html(report));
  if (!arguments.save.empty()) {
    auto writable = dataset::Dataset::open_to_write(context.dataset, context.reporter);
    context.reporter.note(
        fmt::format("Saved as {} in {}.", arguments.save,
                    dataset::save_scores(writable, arguments.save, report).substr(0, 8)));
  }
  context.json ? print_json(scoring::to_json(report, true))
  : verdict    ? print_verdict(scoring::to_terminal(report), verdict->passed())
               : print_line(scoring::to_terminal(report));
  return verdict && !verdict->passed() ? Exit::check_failed : Exit::ok;
}

}  // namespace

Action score_command(Options& options) {
  return [arguments = declare(options)](const Context& context) {
    return run_scoring(*arguments, false, context);
  };
}

Action gate_command(Options& options) {
  const auto arguments = declare(options);
  options.group("", "");
  options.text("--baseline", arguments->baseline,
               "A saved score's name, its JSON, or a results file");
  return [arguments](const Context& context) { return run_scoring(*arguments, true, context); };
}

}  // namespace goldsmith::cli
