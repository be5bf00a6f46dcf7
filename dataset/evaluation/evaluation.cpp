#include "dataset/evaluation/evaluation.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "scoring/score.h"
#include "text/unicode.h"
#include "text/values.h"

namespace goldsmith::dataset {
namespace {

std::string saved_path(const std::string& name) { return "results/" + name + ".json"; }

std::string text_of(const fs::path& file, const std::string& encoding) {
  const std::string bytes = read_user_file(file);
  try {
    return text::decode_text(bytes, encoding);
  } catch (const InputError& error) {
    throw InputError("{}: {}", file.string(), error.what());
  }
}

// The other rows of the dataset may have results too, as when one run is scored kind by kind.
void require_known(const Dataset& dataset, const std::string& file,
                   const std::vector<const scoring::Result*>& others, const Cases& cases,
                   Reporter& reporter) {
  if (others.empty()) return;
  std::set<std::string> known;
  for (const Row& row : dataset.tip().rows()) known.insert(row.id);
  for (const Row& row : cases.slice.edition.rows()) known.insert(row.id);
  for (const scoring::Result* result : others) {
    if (!known.contains(result->id))
      throw InputError("{}: line {}: no row has the id '{}'", file, result->line, result->id);
  }
  reporter.note(fmt::format("Passed over {} for rows that are not in this slice.",
                            counted(others.size(), "result")));
}

void join_results(const Dataset& dataset, const std::string& file, Evaluation& done,
                  Reporter& reporter) {
  StringMap<const scoring::Result*> by_key;
  for (const scoring::Result& result : done.results) {
    const auto [first, is_first] =
        by_key.emplace(scoring::key_of(result.id, result.fixture), &result);
    if (!is_first)
      throw InputError("{}: line {}: the id '{}' is repeated from line {}", file, result.line,
                       first->first, first->second->line);
  }
  for (const scoring::Case& tested : done.cases.all) {
    const auto found = by_key.extract(scoring::key_of(tested.row.id, tested.fixture));
    done.joined.push_back(found ? found.mapped() : nullptr);
  }
  std::vector<const scoring::Result*> others;
  for (const auto& entry : by_key) others.push_back(entry.second);
  std::ranges::sort(others);
  require_known(dataset, file, others, done.cases, reporter);
  if (others.size() == done.results.size() && done.cases.outdated == 0)
    throw InputError(
        "{} has no result for this slice. Choose the rows as you did for the run, as with "
        "--holdout or --release NAME.",
        file);
}

std::vector<std::size_t> cuts_for(std::vector<std::size_t> cuts, const scoring::Rules& rules) {
  for (const scoring::Threshold& threshold : rules.thresholds) {
    if (!contains(threshold.metric, "@")) continue;
    const std::size_t cut = std::stoul(threshold.metric.substr(threshold.metric.find('@') + 1));
    if (std::ranges::count(cuts, cut) == 0) cuts.push_back(cut);
  }
  return cuts;
}

}  // namespace

Evaluation evaluate(const Dataset& dataset, const fs::path& results, const ScoreOptions& options,
                    Reporter& reporter) {
  const scoring::Rules rules = scoring::parse_rules(dataset.working_settings());
  Evaluation done;
  done.rules = rules;
  done.results = scoring::parse_results(results, text_of(results, options.encoding));
  scoring::Grading grading{
      .cuts = cuts_for(options.cuts.empty() ? scoring::Grading{}.cuts : options.cuts, rules),
      .min_grade = options.min_grade};
  grading.with_fixtures = std::ranges::any_of(
      done.results, [](const scoring::Result& result) { return !result.fixture.empty(); });
  done.cases = cases_of(dataset, options.selection, grading.with_fixtures);
  join_results(dataset, results, done, reporter);

  if (options.judge.model.empty()) {
    scoring::note_unrun_graders(rules, reporter);
    done.scores =
        scoring::score(done.cases.all, done.joined, done.cases.documents, grading, nullptr);
  } else {
    llm::Connection connection(options.judge, dataset.cache_folder(""), reporter);
    connection.client().bear_bad_replies();
    grading.judge = connection.model().label();
    grading.rubrics = rules.rubrics;
    scoring::Judge judge(connection.model(), connection.client(), grading.rubrics);
    done.scores =
        scoring::score(done.cases.all, done.joined, done.cases.documents, grading, &judge);
    done.requests_written = connection.finish();
  }
  done.scores.commit = dataset.at(options.selection.at).snapshot().commit();
  done.scores.release = done.cases.release;
  done.scores.pins = options.pins;
  done.scores.not_applicable = done.cases.not_applicable;
  done.scores.outdated = done.cases.outdated;
  return done;
}

scoring::Scores baseline_of(const Dataset& dataset, const std::string& name,
                            const ScoreOptions& options, Reporter& reporter) {
  if (const auto saved = is_plain_name(name) ? dataset.tip().read(saved_path(name)) : std::nullopt)
    return scoring::scores_from(parse_json(*saved));
  if (!fs::exists(name))
    throw InputError(
        "--baseline: '{}' is neither a saved score nor a file. Save one with 'goldsmith score "
        "RESULTS --save NAME'.",
        name);
  if (const std::string text = text_of(name, options.encoding);
      contains(text, "\"graders\"") && Json::accept(text))
    return scoring::scores_from(parse_json(text));
  return evaluate(dataset, name, options, reporter).scores;
}

void require_new_score_name(const Dataset& dataset, const std::string& name) {
  if (!is_plain_name(name))
    throw InputError("--save: use letters, digits, '.', '-' and '_' in the name");
  if (!dataset.tip().id_of(saved_path(name)).empty())
    throw InputError("--save: a score called {} is saved already. Choose another name.", name);
}

std::string save_scores(Dataset& dataset, const std::string& name, const scoring::Report& report) {
  require_new_score_name(dataset, name);
  return dataset.commit(
      {{saved_path(name),
        scoring::to_json(report, false).dump(2, ' ', false, Json::error_handler_t::replace) +
            "\n"}},
      fmt::format("Save the scores {}\n\n{}.\n", name, scoring::headline_of(report)));
}

std::map<std::string, std::size_t> times_scored(const Dataset& dataset) {
  std::map<std::string, std::size_t> counts;
  for (const auto& [path, id] : dataset.tip().list("results", ".json")) {
    const std::string release =
        text::as_text(text::member(parse_json(dataset.tip().read(path).value_or("{}")), "release"));
    ++counts[release.substr(0, release.find('@'))];
  }
  return counts;
}

}  // namespace goldsmith::dataset
