#include <nlohmann/json.hpp>

#include "schema/json.h"
#include "support/workspace.h"
#include "text/regex.h"

namespace goldsmith {
namespace {

class Commands : public Workspace {
 protected:
  void SetUp() override {
    Workspace::SetUp();
    goldsmith({"generate", examples(), "--rows", "50"});
  }

  static Json json(Words arguments) {
    arguments.emplace_back("--json");
    return Json::parse(goldsmith(arguments));
  }

  static Row tuning_row() { return parse_row(json({"list", "--kind", "factual"}).at(0).dump()); }
  static std::string rows_file() { return "golden/rows/" + rows()[0].provenance.run + "-1.json"; }
};

TEST_F(Commands, ExportLeavesOutExactlyTheHoldout) {
  std::string tuning;
  std::string holdout;
  for (const Row& row : rows()) (row.holdout ? holdout : tuning) += to_json_line(row) + "\n";
  ASSERT_THAT(holdout, Not(IsEmpty()));
  EXPECT_EQ(goldsmith({"export"}), tuning);
  goldsmith({"export", "--holdout", "-o", "held.jsonl"});
  EXPECT_EQ(read_file("held.jsonl"), holdout);
  EXPECT_EQ(run({"export", "-o", "absent/x.jsonl"}).exit_code, 2);
  EXPECT_EQ(run({"export", "-o", "/dev/full"}).exit_code, 3);
}

TEST_F(Commands, SelectorsNarrowTheList) {
  const Row row = tuning_row();
  for (const Words& selector :
       {Words{"--kind", "FACTUAL,list"}, Words{"--topic", row.topic},
        Words{"--search", row.question},
        Words{"--where", "doc = '" + row.evidence[0].doc + "' AND overlap >= 0"}}) {
    const Json chosen = json({"list", selector[0], selector[1]});
    EXPECT_THAT(chosen.dump(), HasSubstr(row.id)) << selector[0];
    EXPECT_LT(chosen.size(), json({"list"}).size()) << selector[0];
  }
  EXPECT_THAT(json({"list", "--status", "approved"}), IsEmpty());
  EXPECT_THAT(json({"list", "--tag", "none"}), IsEmpty());
  EXPECT_THAT(run({"list", "--where", "knd = 'x'"}).err, HasSubstr("no such column: knd"));
}

TEST_F(Commands, ShowTakesTheStartOfAnId) {
  const Row row = tuning_row();
  EXPECT_THAT(goldsmith({"show", row.id.substr(0, 8)}),
              testing::AllOf(HasSubstr(row.question), HasSubstr(row.evidence[0].doc)));
  EXPECT_EQ(json({"show", row.id}), Json(row));
  EXPECT_EQ(run({"show", "zzz"}).exit_code, 2);
}

TEST_F(Commands, LogFollowsARowThroughEdits) {
  std::vector<Row> all = rows();
  all[0].status = Status::approved;
  commit_rows(all, fs::path(rows_file()).filename());
  EXPECT_EQ(json({"log"}).size(), 2U);
  EXPECT_EQ(json({"log", all[1].id}).size(), 1U);
  const Json log = json({"log", all[0].id});
  EXPECT_EQ(log.at(0)["change"], "changed status");
  EXPECT_EQ(log.at(1)["change"], "added");
}

TEST_F(Commands, VerifyCatchesAMovedSpanBeforeAndAfterItIsCommitted) {
  const Row row = tuning_row();
  const std::string document = "golden/corpus/" + row.evidence[0].doc + ".txt";
  write(document, "x" + read_file(document));
  EXPECT_THAT(run({"verify"}).out,
              testing::ContainsRegex(row.id + ": the quote is not.*uncommitted"));
  git({"commit", "-am", "Shift"});
  const ProcessResult result = run({"verify", "--json"});
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_EQ(Json::parse(result.out)["ok"], false);
}

TEST_F(Commands, ABrokenRowsFileIsAnErrorRatherThanFewerRows) {
  write(rows_file(), "<<<<<<< HEAD\n");
  git({"commit", "-am", "Conflict"});
  EXPECT_EQ(run({"verify"}).exit_code, 1);
  const ProcessResult result = run({"export"});
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err, HasSubstr("-1.json: parse error at line 1"));
}

TEST_F(Commands, ChartsShowWhatHasNoQuestionYet) {
  write("more/bees.md",
        "# Bees\n\nHives hum. Queens lay. Drones idle about the apiary all summer.");
  goldsmith({"generate", "more", "--rows", "0"});
  EXPECT_THAT(goldsmith({"topics"}), testing::ContainsRegex("█.*no question yet:\n  bees"));
  EXPECT_THAT(goldsmith({"stats"}),
              testing::ContainsRegex("Documents with no question yet:\n  bees.md"));
  const Json stats = json({"stats"});
  EXPECT_EQ(stats["sides"]["tuning"].get<int>() + stats["sides"]["holdout"].get<int>(), 50);
}

TEST_F(Commands, AShallowCloneExportsAndVerifies) {
  goldsmith({"generate", examples(), "--rows", "5"});
  git({"-c", "core.autocrlf=true", "clone", "--depth", "1",
       "file://" + fs::absolute("golden").string(), "shallow"},
      ".");
  EXPECT_EQ(goldsmith({"-d", "shallow", "export"}), goldsmith({"export"}));
  expect_sound("shallow");
  EXPECT_THAT(run({"-d", "shallow", "log"}).err, HasSubstr("--unshallow"));
}

TEST_F(Commands, TheDatasetIsFoundFromInsideOrByVariable) {
  const std::string expected = goldsmith({"list"});
  fs::rename("golden", "elsewhere");
  EXPECT_EQ(run_process({"env", "GOLDSMITH_DATASET=elsewhere", binary(), "list"}).out, expected);
  fs::current_path("elsewhere/rows");
  EXPECT_EQ(goldsmith({"list"}), expected);
}

TEST_F(Commands, ControlCharactersInARowDoNotReachTheTerminal) {
  commit_rows({{.id = "x\x1b[2J", .question = "Why\x1b[31m?", .answer = "\x07", .topic = "\x1b"}});
  EXPECT_THAT(goldsmith({"list"}) + goldsmith({"show", "x"}) + goldsmith({"topics"}),
              Not(HasSubstr("\x1b")));
}

TEST_F(Commands, TheManualNamesEveryCommandAndOption) {
  const std::string manual = read_file(source_folder() / "docs/commands.md");
  const std::string help = goldsmith({"--help"});
  const auto commands = text::Regex(R"((?m)^  ([a-z]+)  )").find_all(help);
  ASSERT_GE(commands.size(), 8U);
  for (const text::Match& command : commands) {
    EXPECT_THAT(manual, HasSubstr("`" + std::string(command[1])));
    const std::string own_help = goldsmith({std::string(command[1]), "--help"});
    for (const text::Match& option : text::Regex(R"(--[a-z-]+)").find_all(own_help)) {
      EXPECT_THAT(manual, HasSubstr(option[0]));
    }
  }
}

}  // namespace
}  // namespace goldsmith
