#include <nlohmann/json.hpp>
#include <set>

#include "support/mock_model.h"

namespace goldsmith {
namespace {

constexpr int kRows = 24;

std::string fact(int number) {
  return "Locker " + std::to_string(number) + " holds the spare lamps.";
}

class Gate : public WithMockModel {
 protected:
  // Row 0 must pass.
  static void import_rows(bool holdout = false, const std::string& prefix = "") {
    std::string text;
    std::string lines;
    for (int i = 0; i < kRows; ++i) {
      text += "## Part\n\n" + fact(i) + "\n\n";
      lines += Json{{"id", std::to_string(i)},
                    {"question", prefix + "What is in locker " + std::to_string(i) + "?"},
                    {"answer", "Spare lamps."},
                    {"evidence", {fact(i)}},
                    {"must_pass", i == 0},
                    {"holdout", holdout},
                    {"tags", {i < 12 ? "low" : "high"}}}
                   .dump() +
               "\n";
    }
    write("docs/a.md", text);
    goldsmith({"generate", "docs", "--rows", "0"});
    import_lines(lines);
  }

  static void write_results(const std::string& file, const std::set<int>& unfetched = {},
                            const std::string& answer = "Spare lamps.") {
    std::string lines;
    for (int i = 0; i < kRows; ++i)
      lines += Json{{"id", std::to_string(i)},
                    {"retrieved", {unfetched.contains(i) ? "Tea <b>time</b>." : fact(i)}},
                    {"answer", answer}}
                   .dump() +
               "\n";
    write(file, lines);
  }

  static void set_rules(const std::string& toml) {
    write("golden/goldsmith.toml", "format = 1\n" + toml);
  }
  static constexpr const char* kRecall = "[gate.retrieval]\n'recall@5' = 0.7\n";
};

TEST_F(Gate, JoinsOnIdAndCountsAMissingResultAsAFailure) {
  import_rows();
  write("r.jsonl", R"({"id": 0, "retrieved": [{"doc": "a.md"}], "answer": "Spare lamps."})");
  const Json scores = Json::parse(goldsmith({"score", "r.jsonl", "--json"}));
  EXPECT_DOUBLE_EQ(scores["retrieval"]["recall@5"], 1.0 / kRows);
  EXPECT_DOUBLE_EQ(scores["by"]["tag"]["low"]["generation"]["correctness"], 1.0 / 12);
  EXPECT_TRUE(scores["assembly"]["evidence_kept"].is_null());
  write("r.jsonl", "{\"id\": \"0\"}\n\n{\"id\": \"0\"}");
  EXPECT_THAT(failure({"score", "r.jsonl"}), HasSubstr("line 3: the id '0' is repeated"));
  write("r.jsonl", R"({"id": "99"})");
  EXPECT_THAT(failure({"score", "r.jsonl"}), HasSubstr("no row has the id '99'"));
  write("run.txt", "0 Q0 a.md 1 0.5 t\n0 Q0 z 2 0.5 t\n0 Q0 y 3 0.9 t extra\n");
  EXPECT_DOUBLE_EQ(
      Json::parse(goldsmith({"score", "run.txt", "--json"}))["rows"][0]["retrieval"]["mrr"],
      1.0 / 3);
}

TEST_F(Gate, NeverPassesByDefault) {
  import_rows();
  write_results("r.jsonl");
  EXPECT_THAT(failure({"gate", "r.jsonl"}, 1), HasSubstr("Gate failed (thresholds)"));
  set_rules(kRecall);
  goldsmith({"gate", "r.jsonl"});
  EXPECT_THAT(failure({"gate", "r.jsonl", "--tag", "low"}, 1), HasSubstr("Gate failed (rows)"));
  const std::string whole = read_file("r.jsonl");
  write("partly.jsonl",
        "{\"id\": 0, \"answer\": \"Spare lamps.\"}" + whole.substr(whole.find('\n')));
  EXPECT_THAT(failure({"gate", "partly.jsonl"}, 1), HasSubstr("Gate failed (must-pass rows)"));
  set_rules("[gate.assembly]\nevidence_kept = 0\n");
  EXPECT_THAT(failure({"gate", "r.jsonl"}, 1), HasSubstr("undefined"));
  set_rules("[gate.retrieval]\nrecal = 0.5\n");
  EXPECT_THAT(failure({"gate", "r.jsonl"}), HasSubstr("goldsmith.toml:3: 'recal' is not one of"));
  set_rules(std::string(kRecall) + "[gate.tag.high.retrieval]\n'ndcg@3' = 0.95\n");
  write_results("r.jsonl", {20});
  EXPECT_THAT(failure({"gate", "r.jsonl"}, 1),
              testing::ContainsRegex("FAIL +retrieval +ndcg@3 for tag high +0.917"));
}

TEST_F(Gate, ALexicalEstimateBlocksOnlyWhenNamed) {
  import_rows();
  write_results("r.jsonl", {}, "Extra bulbs.");
  set_rules(kRecall);
  EXPECT_THAT(goldsmith({"gate", "r.jsonl"}), HasSubstr("doubt 1 must-pass row"));
  set_rules(std::string(kRecall) + "[gate.generation]\ncorrectness = 0\n");
  EXPECT_THAT(failure({"gate", "r.jsonl"}, 1), HasSubstr("Gate failed (must-pass rows)"));
}

TEST_F(Gate, AMustPassFailureBlocksThoughEveryAverageRose) {
  import_rows();
  write_results("old.jsonl", {1, 2, 3, 4, 5, 6, 7, 8, 9, 10});
  goldsmith({"score", "old.jsonl", "--save", "main", "--pin", "chunker=a", "--pin", "model=x",
             "--pin", "index=1"});
  EXPECT_THAT(read_file("golden/results/main.json"), Not(HasSubstr("locker")));
  goldsmith({"edit", "23", "--set", "answer=Bulbs."});
  set_rules(std::string("[gate]\nmax_regressions = 1\n") + kRecall);
  write_results("new.jsonl", {0});
  const ProcessResult result = run({"gate", "new.jsonl", "--baseline", "main", "--pin", "chunker=b",
                                    "--pin", "model=y", "--pin", "index=1", "--json"});
  const Json verdict = Json::parse(result.out);
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_EQ(verdict["failed_must_pass"], verdict["baseline"]["worse"]);
  EXPECT_EQ(verdict["baseline"]["worse"], Json::parse(R"([{"id": "0", "blame": "retrieval"}])"));
  EXPECT_EQ(verdict["baseline"]["shared_rows"], kRows - 1);
  EXPECT_EQ(verdict["baseline"]["shifts"][0]["beyond_noise"], true);
  EXPECT_EQ(verdict["baseline"]["changed_pins"], Json({"chunker: a → b", "model: x → y"}));
  EXPECT_THAT(verdict["warnings"].dump(), HasSubstr("2 pins changed at once"));
  EXPECT_THAT(failure({"gate", "new.jsonl", "--baseline", "main", "--k", "3"}),
              HasSubstr("graded differently"));
  write_results("new.jsonl", {11, 12});
  EXPECT_THAT(failure({"gate", "new.jsonl", "--baseline", "old.jsonl", "--k", "3"}, 1),
              HasSubstr("Gate failed (regressions)"));
}

TEST_F(Gate, AReleaseGainsLiveRowsLosesOutdatedOnesAndHidesItsText) {
  import_rows(true);
  goldsmith({"freeze", "v1", "--allow-draft"});
  import_lines(
      R"({"id":"fix","question":"Is tea free?","assertions":["free"],"tags":["regression"]})");
  write("docs/a.md", replace_all(read_file("docs/a.md"), "r 5 holds", "r 5 lacks"));
  goldsmith({"refresh", "docs"});
  write_results("r.jsonl", {5, 6});
  write("r.jsonl", read_file("r.jsonl") + R"({"id": "fix", "answer": "It costs a pound."})");
  goldsmith({"score", "r.jsonl", "--release", "v1", "--save", "first"});
  EXPECT_THAT(goldsmith({"releases"}), HasSubstr("scored 1 time"));
  set_rules(kRecall);
  const std::string out = goldsmith({"gate", "r.jsonl", "--release", "v1", "--json", "--html",
                                     "r.html", "--junit", "r.xml", "--markdown", "r.md"});
  const Json scores = Json::parse(out);
  EXPECT_EQ(scores["outdated"], 1);
  EXPECT_DOUBLE_EQ(scores["retrieval"]["recall@5"], 22.0 / 23);
  EXPECT_EQ(scores["live"]["generation"]["assertions"], 0);
  EXPECT_THAT(out + goldsmith({"score", "r.jsonl", "--release", "v1"}) + read_file("r.html") +
                  read_file("r.xml") + read_file("r.md"),
              Not(HasSubstr("ocker")));
  set_rules(std::string("[gate]\nmax_outdated = 0.01\n") + kRecall);
  EXPECT_THAT(failure({"gate", "r.jsonl", "--release", "v1"}, 1),
              HasSubstr("Gate failed (outdated rows)"));
}

TEST_F(Gate, ReportsKeepUsersTextAsText) {
  import_rows(false, "<script>| @all \x01");
  write_results("r.jsonl", {3});
  goldsmith({"score", "r.jsonl", "--html", "r.html", "--junit", "r.xml", "--markdown", "r.md"});
  EXPECT_THAT(read_file("r.html"),
              testing::AllOf(HasSubstr(fact(3)), HasSubstr("Tea &lt;b&gt;time"), HasSubstr("<svg"),
                             Not(HasSubstr("<script"))));
  EXPECT_THAT(read_file("r.md"), HasSubstr("&#60;script&#62;&#124; @&#8288;all"));
  EXPECT_EQ(
      run_process(
          {"python3", "-c",
           "import xml.etree.ElementTree as x; print(len(x.parse('r.xml').findall('.//failure')))"})
          .out,
      "1\n");
}

TEST_F(Gate, AJudgeGradesClaimsOnceAndItsFailuresAreUndecided) {
  import_rows();
  write_results("r.jsonl", {}, "The right thing.");
  write("r.jsonl",
        replace_all(read_file("r.jsonl"), "7 holds the spare lamps.\"],\"answer\":\"The right",
                    "7 holds the spare lamps.\"],\"answer\":\"Some"));
  set_rules("[graders]\npolite = 'It is polite.'\n[gate.generation]\npolite = 0.9\n");
  script(R"([{"when": "locker 3?", "say": "I would rather not.", "always": true}])");
  const Words command{"gate", "r.jsonl", "--model", "openai:judge", "--base-url", url_, "--json"};
  const Json scores = Json::parse(goldsmith(command));
  EXPECT_EQ(scores["failed_judgements"], 3);
  EXPECT_EQ(scores["rows"][3]["generation"], Json::object());
  EXPECT_EQ(scores["rows"][7]["generation"]["faithfulness"], 0.5);
  EXPECT_EQ(scores["rows"][7]["failure_point"], "incomplete");
  EXPECT_DOUBLE_EQ(scores["generation"]["polite"], 21.0 / 23);
  const std::size_t paid = requests().size();
  goldsmith(command);
  EXPECT_EQ(requests().size(), paid + 3);
  EXPECT_THAT(failure({"gate", "r.jsonl"}, 1), HasSubstr("it needs --model"));
}

TEST_F(Gate, TheWorkflowsGateStepRunsInAShallowClone) {
  import_rows(true);
  set_rules(std::string("[gate]\nmin_rows = 1\n") + "[gate.generation]\ncorrectness = 0.9\n");
  goldsmith({"commit"});
  goldsmith({"freeze", "v1", "--allow-draft"});
  import_lines(R"({"question":"Is tea free?","answer":"Yes."})");
  git({"clone", "-q", "--depth", "1", "file://" + fs::absolute("golden").string(), "ci"}, ".");
  const std::string workflow = read_file(source_folder() / "examples/github-actions.yml");
  const std::size_t begin = workflow.find("rows=(--release");
  write("app.sh", R"(while read -r line; do echo '{"answer": "The right thing."}'; done)");
  for (const auto& [event, headline] : {std::pair{"pull_request", "Gate passed on 1 row"},
                                        {"push", "Gate passed on 24 rows, release v1"}}) {
    const ProcessResult result = run_process(
        {"env", "PATH=" + fs::path(binary()).parent_path().string() + ":/usr/bin:/bin",
         "GOLDSMITH_DATASET=ci", "APPLICATION=sh app.sh", "RELEASE=v1", "JUDGE=openai:judge",
         "OPENAI_BASE_URL=" + url_, std::string("GITHUB_EVENT_NAME=") + event, "bash", "-ec",
         workflow.substr(begin, workflow.find("\n\n", begin) - begin)});
    ASSERT_EQ(result.exit_code, 0) << result.out << result.err;
    EXPECT_THAT(read_file("gate.md"), HasSubstr(headline));
  }
}

}  // namespace
}  // namespace goldsmith
