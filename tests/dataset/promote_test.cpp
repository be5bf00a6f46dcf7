#include <nlohmann/json.hpp>

#include "support/mock_model.h"

namespace goldsmith {
namespace {

constexpr const char* kWarranty = "The hardware warranty lasts 24 months.";

class Promote : public WithMockModel {
 protected:
  void SetUp() override {
    WithMockModel::SetUp();
    goldsmith({"generate", examples(), "--rows", "0"});
  }

  static Json promote(std::string_view lines, Words options = {}) {
    write("log.jsonl", replace_all(lines, "$W", kWarranty));
    options.insert(options.begin(), {"promote", "log.jsonl", "--json"});
    return Json::parse(goldsmith(options));
  }

  // Of each row, a field of its first trace.
  static Words each(const Json& report, const char* field) {
    Words values;
    for (const Json& row : report["rows"])
      values.push_back(row["provenance"]["traces"][0].value(field, ""));
    return values;
  }
};

TEST_F(Promote, ChoosesFailuresAndListsOtherScores) {
  const char* log =
      R"({"question":"How long does the hardware warranty last?","answer":"24 months.","retrieved":["$W"],"feedback":"up","scores":{"toxicity":0}}
{"question":"What is a sabbatical?","answer":"A break.","feedback":"👎"}
{"question":"Who approves expense reports?","answer":"Someone.","scores":{"Helpfulness":0.2}}
{"question":"What is a company card?","error":"timeout"}
{"question":"Hardware warranty length?","answer":"The hardware warranty lasts 12 months.","retrieved":["$W"]}
{"question":"When are refunds issued?","answer":"I don't know."}
{"question":"Do you sell penguins?","answer":"I don't know."}
{"question":"Is water damage covered?","answer":"Penguins huddle together through the long Antarctic winter.","retrieved":["$W"]})";
  const Json report = promote(log, {"--fail-when", "helpfulness < 0.5"});
  EXPECT_THAT(each(report, "reason"),
              ElementsAre("negative feedback", "helpfulness<0.5", "error", "grader: faithfulness",
                          "refusal", "grader: faithfulness"));
  EXPECT_EQ(report["ignored_scores"], Json({{"toxicity", 1}}));
  EXPECT_EQ(promote(log)["failures"], 5);
  EXPECT_THAT(failure({"promote", "log.jsonl", "--fail-when", "helpfulness"}),
              HasSubstr("helpfulness<0.5"));
}

TEST_F(Promote, ReadsFeedbackOnItsOwnScale) {
  const auto failed = [](const Words& values) {
    std::string log = "question,feedback\n";
    for (const std::string& value : values)
      log += fmt::format("Is {} enough for {}?,{}\n", value, log.size(), value);
    return promote(log)["failures"];
  };
  EXPECT_EQ(failed({"0", "1", "1"}), 1);
  EXPECT_EQ(failed({"-1", "0", "1"}), 1);
  EXPECT_EQ(failed({"1", "2", "3", "5"}), 2);
  EXPECT_EQ(failed({"5", "4", "44", "2"}), 1);
  EXPECT_EQ(failed({"90", "35", "5", "70"}), 2);
  Words thumbs(30, "1");
  thumbs.insert(thumbs.end(), {"0", "3"});
  EXPECT_EQ(failed(thumbs), 1);
  EXPECT_EQ(failed({"FALSE", "TRUE", "Not helpful", "good", ""}), 2);
}

TEST_F(Promote, NamesTheStageAtFault) {
  const Json report = promote(
      R"({"question":"How long does the hardware warranty last?","retrieved":["Sabbaticals are fine."],"answer":"Ask us.","feedback":0}
{"question":"Hardware warranty lasts how long?","retrieved":["Sabbaticals are fine.","$W"],"context":["Sabbaticals are fine."],"answer":"Ask us.","feedback":0}
{"question":"How many months does the hardware warranty last?","retrieved":["$W"],"context":["The hardware"],"answer":"Ask us.","feedback":0}
{"question":"For how long will a hardware warranty last?","retrieved":["$W"],"context":["$W"],"answer":"Ask us.","feedback":0}
{"question":"Do penguins migrate?","retrieved":["$W"],"answer":"Ask us.","feedback":0}
{"question":"When are refunds issued?","answer":"Ask us.","feedback":0})");
  EXPECT_THAT(each(report, "stage"),
              ElementsAre("retrieval", "ranking", "assembly", "generation", "corpus", ""));
  EXPECT_EQ(report["corpus_lacks"][0]["example"], "Do penguins migrate?");
  EXPECT_GE(report["dataset_lacks"][0]["asked"], 4);
}

TEST_F(Promote, GroupsRepeatsAndKeepsOtherQuestionsApart) {
  const Json report = promote(R"({"question":"Can I return it after 30 days?","feedback":0}
{"question":"Can I return it before 30 days?","feedback":0}
{"question":"Can I return it after 45 days?","feedback":0}
{"question":"When are refunds issued?","feedback":0}
{"question":"when is a refund issued","feedback":0}
{"question":"Hi, my name is Ottoline. When are refunds issued?","feedback":0}
{"question":"Is it paid?","history":["What is sick leave?","Time off."],"feedback":0}
{"question":"Is it paid?","history":["What is a sabbatical?","Time off."],"feedback":0})");
  EXPECT_EQ(report["rows"].size(), 6U);
  EXPECT_EQ(report["rows"][0]["provenance"]["count"], 3);
}

TEST_F(Promote, CommitsOnlyWithYesAndNeverTakesTheFailedAnswerAsTheReference) {
  const char* log =
      R"({"id":"t1","timestamp":"2026-07-20T13:31:26Z","config":{"chunker":"v2"},"question":"How long does the hardware warranty last?","answer":"A year.","feedback":0}
{"id":"t2","question":"When are refunds issued?","answer":"Never.","feedback":0,"expected":"Within 7 business days."}
{"id":"t3","question":"What is a sabbatical?","answer":"A fish.","feedback":0,"expected":"A fish"})";
  const Json preview = promote(log);
  EXPECT_THAT(rows(), IsEmpty());
  promote(log, {"--yes"});
  for (const Json& shown : preview["rows"]) {
    Row stored = row(shown["id"]);
    stored.provenance.run.clear();
    EXPECT_EQ(Json(stored), shown);
    EXPECT_EQ(stored.answer, stored.failed_answer == "Never." ? "Within 7 business days." : "");
    EXPECT_THAT(stored.tags, ElementsAre("regression"));
    EXPECT_FALSE(stored.holdout);
  }
  const Row unlabelled = row(preview["rows"][2]["id"]);
  EXPECT_EQ(unlabelled.status, Status::needs_label);
  EXPECT_EQ(unlabelled.suggestions.at(0).quote, kWarranty);
  EXPECT_THAT(unlabelled.provenance.traces,
              ElementsAre(TraceNote{
                  "t1", "2026-07-20T13:31:26Z", "negative feedback", "", {{"chunker", "v2"}}}));
  EXPECT_EQ(exported().size(), 1U);
  goldsmith({"edit", unlabelled.id, "--set", std::string("evidence=") + kWarranty});
  EXPECT_EQ(exported().size(), 2U);

  const std::string head = git({"rev-parse", "HEAD"});
  EXPECT_EQ(promote(log, {"--yes"})["recurrences"].size(), 3U);
  EXPECT_EQ(git({"rev-parse", "HEAD"}), head);
  expect_sound();
}

TEST_F(Promote, AtATerminalCommitsWhatIsAccepted) {
  promote("question,feedback\nOne?,0\nTwo?,0\nThree?,0\nFour?,0\n");
  const ProcessResult piped =
      run_process({"sh", "-c", R"(yes | "$0" promote log.jsonl)", binary()});
  EXPECT_THAT(piped.out, HasSubstr("Nothing was committed"));
  EXPECT_THAT(rows(), IsEmpty());
  run_process(
      {"sh", "-c",
       R"(printf 'n\ny\nq\n' | python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' "$0" promote log.jsonl)",
       binary()});
  EXPECT_THAT(questions_of(rows()), ElementsAre("Two?"));
}

TEST_F(Promote, ARecurrenceOfAHoldoutRowShowsNoText) {
  goldsmith({"add", "--question", "How long does the hardware warranty last?", "--quote", kWarranty,
             "--holdout"});
  const Json report =
      promote(R"({"question":"how long will the hardware warranty last","feedback":0})", {"--yes"});
  EXPECT_EQ(report["recurrences"][0]["id"], rows().at(0).id);
  EXPECT_THAT(report.dump(), Not(HasSubstr("how long")));
  EXPECT_EQ(rows().size(), 1U);
}

TEST_F(Promote, OrdinaryTrafficFollowsTheHoldoutShare) {
  std::string log = "question,feedback\n";
  for (int i = 0; i < 400; ++i) log += fmt::format("What is part {}?,{}\n", i, i < 40 ? 0 : 1);
  promote(log, {"--all", "--yes", "--holdout-share", "0.5"});
  const std::vector<Row> all = rows();
  EXPECT_EQ(
      std::ranges::count_if(all, [](const Row& row) { return !row.tags.empty() && !row.holdout; }),
      40);
  EXPECT_NEAR(std::ranges::count(all, true, &Row::holdout), 180, 30);
  EXPECT_EQ(promote(log, {"--all", "--yes"})["added"], 0);
}

TEST_F(Promote, AModelRunsPlainLanguageGradersAndProposesVerifiedLabels) {
  write("golden/goldsmith.toml",
        read_file("golden/goldsmith.toml") + "[graders]\npolite = 'It is polite.'\n");
  script(
      R"([{"when":"Question: How long <","say":{"cite":[1],"answer":"The hardware warranty lasts 24 months.","key":"24 months","search":""}},
{"when":"Question: Is it <","say":{"cite":[1],"answer":"It lasts 99 years.","key":"99 years","search":""}},
{"when":"Question: Unsaid","say":{"cite":[],"answer":"","key":"","search":""}}])");
  write("docs/a.md", kWarranty);
  goldsmith({"refresh", "docs", "--root", "corpus"});
  const Json report =
      promote(R"({"question":"How long <the hardware warranty lasts months>?","answer":"Go away."}
{"question":"Is it <the hardware warranty lasts months>?","answer":"Go away."}
{"question":"Unsaid: who pays for the warranty?","answer":"Go away."}
{"question":"Hello?","answer":"All right."})",
              {"--model", "openai:m", "--base-url", url_});
  EXPECT_THAT(each(report, "reason"), testing::Each("grader: polite"));
  ASSERT_EQ(report["rows"].size(), 3U);
  EXPECT_EQ(report["rows"][0]["evidence"][0]["quote"], kWarranty);
  EXPECT_EQ(report["rows"][0]["status"], "needs_label");
  EXPECT_EQ(report["rows"][1]["answer"], "");
  EXPECT_EQ(report["rows"][2]["kind"], "unanswerable");
}

TEST_F(Promote, TheExampleWalksTheWholeLoop) {
  const ProcessResult loop =
      run_process({"env", "GOLDSMITH=" + binary(), source_folder() / "examples/failure_loop.sh"});
  EXPECT_EQ(loop.exit_code, 0) << loop.out << loop.err;
  EXPECT_THAT(loop.out,
              testing::ContainsRegex(
                  "negative feedback; likely assembly(.|\n)*Gate failed(.|\n)*Gate passed"));
}

}  // namespace
}  // namespace goldsmith
