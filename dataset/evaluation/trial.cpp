#include "dataset/evaluation/trial.h"

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/hash.h"
#include "dataset/export/passages.h"
#include "llm/provider.h"
#include "scoring/score.h"
#include "text/values.h"

namespace goldsmith::dataset {
namespace {

std::vector<Json> lines_of(const fs::path& file) {
  std::vector<Json> lines;
  const std::string text = fs::is_regular_file(file) ? read_file(file) : "";
  for (const std::string_view line : split(text, '\n')) {
    if (Json json = llm::parse_leniently(line); json.is_object()) lines.push_back(std::move(json));
  }
  return lines;
}

// Asks only what an interrupted run has not had answered.
class Journal {
 public:
  Journal(const scoring::Application& application, fs::path file, Reporter& reporter)
      : application_(application), file_(std::move(file)), reporter_(reporter) {
    for (Json& line : lines_of(file_))
      replies_[llm::text_at(line, "/request")] = llm::at(line, "/reply");
    log_.open(file_, std::ios::app);
    if (!(log_ << '\n')) throw InputError("cannot write {}", file_.string());
  }
  Journal(const Journal&) = delete;
  ~Journal() {
    std::error_code ignored;
    if (replies_.empty()) fs::remove(file_, ignored);
  }

  // For each request, its reply or {"error": …}.
  std::vector<Json> ask(const std::vector<Json>& requests, std::size_t& resumed) {
    std::vector<Json> replies(requests.size());
    std::vector<Json> fresh;
    std::vector<std::size_t> numbers;
    for (std::size_t i = 0; i < requests.size(); ++i) {
      if (const auto known = replies_.find(key_of(requests[i])); known != replies_.end()) {
        replies[i] = known->second;
        ++resumed;
      } else {
        fresh.push_back(requests[i]);
        numbers.push_back(i);
      }
    }
    reporter_.begin("Asking", fresh.size());
    application_.ask(fresh, [&](std::size_t i, const Json& reply, const std::string& error) {
      replies[numbers[i]] = error.empty() ? reply : Json{{"error", error}};
      if (error.empty()) {
        const std::string key = key_of(fresh[i]);
        replies_[key] = reply;
        log_ << Json{{"request", key}, {"reply", reply}}.dump() << std::endl;
      }
      reporter_.step();
    });
    return replies;
  }

  // Once the results are written, the same command is a new run.
  void close() { replies_.clear(); }

 private:
  [[nodiscard]] std::string key_of(const Json& request) const {
    return sha256(application_.identity() + request.dump());
  }

  const scoring::Application& application_;
  fs::path file_;
  Reporter& reporter_;
  std::ofstream log_;
  StringMap<Json> replies_;
};

// Asks each failed row again: with just what was retrieved, and with just the evidence.
void diagnose(const Cases& cases, const scoring::Application& application, Journal& journal,
              std::size_t cut, std::vector<Json>& lines, Trial& done) {
  std::vector<scoring::Result> results;
  std::vector<const scoring::Result*> joined;
  results.reserve(lines.size());
  joined.reserve(lines.size());
  for (const Json& line : lines)
    joined.push_back(&results.emplace_back(scoring::result_from(line)));
  const scoring::Scores scores =
      scoring::score(cases.all, joined, cases.documents, {.cuts = {cut}}, nullptr);
  const Passages passages(cases.slice);
  std::vector<Json> requests;
  std::vector<std::pair<std::size_t, const char*>> purposes;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::vector<std::string> gold = scores.rows[i].blame == scoring::Blame::none
                                              ? std::vector<std::string>{}
                                              : passages.answering(cases.all[i].row);
    if (gold.empty() || !results[i].error.empty()) continue;
    ++done.replayed;
    const auto retrieved =
        scoring::retrieved_texts(results[i], cut).value_or(std::vector<std::string>{});
    for (const auto& [name, contexts] : {std::pair{"retrieved", &retrieved}, {"gold", &gold}}) {
      if (contexts->empty()) continue;
      requests.push_back(application.request_for(cases.all[i], contexts));
      purposes.emplace_back(i, name);
    }
  }
  std::size_t resumed = 0;
  const std::vector<Json> replies = journal.ask(requests, resumed);
  for (std::size_t i = 0; i < replies.size(); ++i) {
    if (replies[i].contains("answer"))
      lines[purposes[i].first]["replay"][purposes[i].second] = replies[i]["answer"];
  }
}

}  // namespace

std::vector<Json> requests_of(const Dataset& dataset, const TrialOptions& options) {
  scoring::Target target = options.target;
  if (target.url.empty() && target.command.empty()) target.command = "true";
  const scoring::Application application(target);
  std::vector<Json> requests;
  for (const scoring::Case& tested :
       cases_of(dataset, options.selection, options.with_fixtures).all) {
    requests.push_back(
        application.request_for(tested, options.with_fixtures ? &tested.contexts : nullptr));
    if (!tested.fixture.empty()) requests.back()["fixture"] = tested.fixture;
  }
  if (requests.empty()) throw InputError("no row matches");
  return requests;
}

Trial run_trial(const Dataset& dataset, const TrialOptions& options, Reporter& reporter) {
  const scoring::Application application(options.target);
  if (options.with_fixtures && options.diagnoses)
    throw InputError("--diagnose does not go with --fixtures, which has only one stage");
  dataset.require_outside(options.output);
  const Cases cases = cases_of(dataset, options.selection, options.with_fixtures);
  if (cases.all.empty()) throw InputError("no row matches");
  Trial done{
      .rows = cases.all.size(), .not_applicable = cases.not_applicable, .outdated = cases.outdated};

  StringMap<Json> kept;
  for (Json& line : options.retries_failed ? lines_of(options.output) : std::vector<Json>{}) {
    const std::string key =
        scoring::key_of(llm::text_at(line, "/id"), llm::text_at(line, "/fixture"));
    if (!line.contains("error")) kept[key] = std::move(line);
  }
  std::vector<Json> lines;
  std::vector<Json> requests;
  std::vector<std::size_t> asked;
  for (const scoring::Case& tested : cases.all) {
    if (const auto known = kept.find(scoring::key_of(tested.row.id, tested.fixture));
        known != kept.end()) {
      lines.push_back(known->second);
      ++done.resumed;
      continue;
    }
    asked.push_back(lines.size());
    lines.push_back({{"id", tested.row.id}});
    if (!tested.fixture.empty()) lines.back()["fixture"] = tested.fixture;
    requests.push_back(
        application.request_for(tested, options.with_fixtures ? &tested.contexts : nullptr));
  }
  Journal journal(application, options.output.string() + ".partial", reporter);
  const std::vector<Json> replies = journal.ask(requests, done.resumed);
  for (std::size_t i = 0; i < replies.size(); ++i) {
    lines[asked[i]].update(replies[i]);
    if (replies[i].contains("error") && done.failed++ == 0)
      done.first_error =
          cases.all[asked[i]].row.holdout &&
                  contains(replies[i]["error"].get<std::string>(), cases.all[asked[i]].row.question)
              ? "an error that quotes a holdout row"
              : replies[i]["error"];
  }
  if (done.failed == done.rows)
    throw OutsideError("the application failed on every row: {}", done.first_error);
  if (options.diagnoses) diagnose(cases, application, journal, options.cut, lines, done);

  std::string file;
  for (const Json& line : lines) file += line.dump() + "\n";
  write_user_file(options.output, file);
  journal.close();
  return done;
}

}  // namespace goldsmith::dataset
