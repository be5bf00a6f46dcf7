#include <sys/stat.h>

#include <nlohmann/json.hpp>

#include "schema/json.h"
#include "support/workspace.h"

namespace goldsmith {
namespace {

class History : public Workspace {
 protected:
  void SetUp() override {
    Workspace::SetUp();
    write("docs/a.md", "# Shop\n\nReturns take 30 days. Parcels weigh two kilos.\n");
    goldsmith({"generate", "docs", "--rows", "0"});
    import_lines(
        R"({"id":"a","question":"How long do returns take?","answer":"30 days.","evidence":[{"quote":"Returns take 30 days."}]}
{"id":"b","question":"Who packs parcels?","answer":"Staff."}
{"id":"h","question":"Where is the secret depot?","answer":"Leeds.","holdout":true})");
  }

  static fs::path rows_file() { return fs::directory_iterator("golden/rows")->path(); }
  static void by_hand(std::string_view from, std::string_view to) {
    write(rows_file(), replace_all(read_file(rows_file()), from, to));
  }
  static void clone(const std::string& name, Words options = {}) {
    options.insert(options.begin(),
                   {"clone", "-q", "file://" + fs::absolute("golden").string(), name});
    git(options, ".");
  }
  static void pull(const std::string& from) {
    git({"pull", "-q", "--no-rebase", "--no-edit", "../" + from});
  }
};

TEST_F(History, AddAnchorsItsQuoteAndRefusesSlips) {
  const Row added =
      parse_row(goldsmith({"add", "How heavy is a parcel?", "--quote", "parcels weigh two kilos.",
                           "--tag", "x", "--set", "assertions+=contains:two", "--json"}));
  EXPECT_THAT(row(added.id).evidence,
              ElementsAre(Evidence{"a.md", Span{30, 54}, "Parcels weigh two kilos."}));
  EXPECT_THAT(row(added.id).assertions, ElementsAre(Assertion{Demand::contains, "two"}));
  EXPECT_THAT(failure({"add", "how heavy is a parcel", "--answer", "x"}), HasSubstr(added.id));
  EXPECT_THAT(failure({"add", "Other?", "--quote", "Parcels weigh ten kilos."}),
              HasSubstr("not in any document"));
  EXPECT_THAT(failure({"add", "Other?", "--set", "assertions+=matches:("}), HasSubstr("RE2"));
  expect_sound();
}

TEST_F(History, EditDiffLogAndAtAgree) {
  goldsmith({"edit", "a", "h", "--set", "answer=Soon.", "--set", "tags+=x,y", "--set", "tags-=x",
             "--set", "metadata.by=ops"});
  EXPECT_THAT(row("a").tags, ElementsAre("y"));
  EXPECT_EQ(row("a").metadata, R"({"by":"ops"})");
  EXPECT_THAT(goldsmith({"diff"}), HasSubstr("answer: 30 days. → Soon."));
  EXPECT_THAT(goldsmith({"diff", "HEAD~2"}) + goldsmith({"diff", "--json"}),
              Not(testing::AnyOf(HasSubstr("Leeds"), HasSubstr("secret"))));
  EXPECT_EQ(Json::parse(goldsmith({"diff", "HEAD~1", "HEAD", "--json",
                                   "--reveal"}))["changed"][1]["fields"]["answer"]["before"],
            "Leeds.");
  EXPECT_THAT(goldsmith({"log", "a"}), HasSubstr("changed answer, tags, metadata"));
  EXPECT_THAT(goldsmith({"show", "a", "--at", "HEAD~1"}), HasSubstr("Answer      30 days."));
  EXPECT_THAT(goldsmith({"edit", "--search", "parcels", "--set", "status=approved"}),
              HasSubstr("Changed 1 of 1"));
  EXPECT_THAT(failure({"edit", "--set", "status=approved"}), HasSubstr("--all"));
  EXPECT_THAT(failure({"edit", "a", "--set", "question=who packs parcels"}),
              HasSubstr("row b has that question"));
  EXPECT_THAT(failure({"edit", "a", "h", "--set", "holdout=false"}),
              HasSubstr("cannot leave the holdout"));
}

TEST_F(History, AnOldRevisionObeysTodaysHoldout) {
  goldsmith({"edit", "b", "--set", "holdout=true"});
  goldsmith({"add", "--holdout", "Is it thirty days?", "--quote", "take 30 days"});
  EXPECT_THAT(exported({"--at", "HEAD~2"}), IsEmpty());
  EXPECT_THAT(goldsmith({"show", "b", "--at", "HEAD~2"}), Not(HasSubstr("packs")));
}

TEST_F(History, PlainGitCannotTakeARowOutOfTheHoldout) {
  goldsmith({"edit", "b", "--set", "holdout=true"});
  EXPECT_THAT(exported(), ElementsAre("a"));
  git({"revert", "--no-edit", "HEAD"});
  import_lines(
      R"({"question":"And on Sundays?","answer":"No.","history":["Where is the secret depot?","Leeds."],"holdout":false})");
  EXPECT_THAT(exported(), ElementsAre("a"));
  EXPECT_THAT(failure({"verify"}, 1), HasSubstr("row b was taken out of the holdout"));
  goldsmith({"edit", "b", "--set", "holdout=true"});
  EXPECT_THAT(failure({"export", "-o", rows_file()}), HasSubstr("own files"));
  expect_sound();
}

TEST_F(History, HandEditsAreCheckedAndNeverOverwritten) {
  by_hand("Staff.", "Robots.");
  write("golden/export.jsonl", "{}");
  EXPECT_THAT(goldsmith({"status"}), HasSubstr("answer: Staff. → Robots."));
  EXPECT_THAT(failure({"edit", "a", "--set", "topic=x"}), HasSubstr("uncommitted edits"));
  git({"add", "rows"});
  goldsmith({"commit", "-m", "Robots now"});
  EXPECT_EQ(git({"status", "--porcelain"}), "?? export.jsonl\n");
  for (const auto& [from, to, complaint] : std::vector<std::array<const char*, 3>>{
           {"\"holdout\": true", "\"holdout\": false", "cannot leave the holdout"},
           {"\"id\": \"h\"", "\"id\": \"i\"", "row h was deleted"},
           {"\"start\": 8", "\"start\": 9", "not the text at 9"},
           {"Who packs parcels?", "How long do returns take", "repeats the question"}}) {
    by_hand(from, to);
    EXPECT_THAT(failure({"commit"}), HasSubstr(complaint));
    git({"checkout", "rows"});
  }
}

TEST_F(History, RevertUndoesFieldsRetiresAddedRowsAndKeepsTheHoldout) {
  goldsmith({"edit", "b", "--set", "answer=Robots.", "--set", "holdout=true"});
  goldsmith({"edit", "b", "--set", "topic=later"});
  goldsmith({"revert", "HEAD~1"});
  EXPECT_TRUE(row("b").answer == "Staff." && row("b").topic == "later" && row("b").holdout);
  goldsmith({"edit", "b", "--set", "topic=latest"});
  EXPECT_THAT(failure({"revert", "HEAD~2"}), HasSubstr("the topic of row b has changed again"));
  goldsmith({"revert", "HEAD~4"});
  EXPECT_EQ(exported({"--status", "retired"}).size() +
                exported({"--status", "retired", "--holdout"}).size(),
            3);
  expect_sound();
}

TEST_F(History, TwoClonesAddAndEditThenMerge) {
  clone("other");
  goldsmith({"edit", "a", "--set", "status=approved"});
  goldsmith({"-d", "other", "edit", "b", "--set", "answer=Robots."});
  for (const char* dataset : {"golden", "other"})
    goldsmith({"-d", dataset, "add", "Is tea free?", "--answer", "Yes.", "--set", "holdout=false"});
  goldsmith({"add", "Which courier delivers on Sundays?", "--answer", "None.", "--set", "id=t",
             "--set", "holdout=false"});
  goldsmith({"-d", "other", "add", "on sundays, which courier deliveres", "--answer", "None.",
             "--holdout"});
  pull("other");
  expect_sound();
  EXPECT_EQ(row("b").answer, "Robots.");
  EXPECT_EQ(exported({"--search", "tea"}).size(), 1);
  EXPECT_THAT(exported(), Not(Contains("t")));
  EXPECT_THAT(failure({"leaks"}, 1), HasSubstr("t: nearly the same question"));
  EXPECT_THAT(goldsmith({"freeze", "v1", "--allow-draft"}),
              HasSubstr("1 holdout row linked to a tuning row"));
}

TEST_F(History, ConflictMarkersStopEverythingWithTheLine) {
  clone("other");
  goldsmith({"edit", "b", "--set", "answer=Elves."});
  goldsmith({"-d", "other", "edit", "b", "--set", "answer=Robots."});
  git({"fetch", "-q", "../other"});
  ASSERT_NE(run_process({"git", "-C", "golden", "-c", "user.name=t", "-c", "user.email=t@localhost",
                         "merge", "FETCH_HEAD"})
                .exit_code,
            0);
  EXPECT_THAT(failure({"verify"}, 1) + goldsmith({"status"}), HasSubstr("conflict markers"));
  EXPECT_THAT(failure({"commit"}), HasSubstr("middle of a git merge"));
  git({"commit", "-qam", "Merge carelessly"});
  EXPECT_THAT(failure({"export"}), HasSubstr("has git's conflict markers"));
  write(rows_file(), git({"show", "HEAD~1:rows/" + rows_file().filename().string()}));
  goldsmith({"commit"});
  expect_sound();
}

TEST_F(History, EveryKindOfCheckoutExportsTheSameRelease) {
  const std::string hash =
      Json::parse(goldsmith({"freeze", "v1", "--allow-draft", "--json"}))["hash"];
  goldsmith({"edit", "h", "--set", "answer=York."});
  const std::string release = goldsmith({"export", "--release", "v1"});
  clone("shallow", {"--depth", "1"});
  clone("windows", {"-c", "core.autocrlf=true"});
  clone("detached");
  git({"checkout", "-q", "--detach"}, "detached");
  git({"init", "-q", "app"}, ".");
  git({"submodule", "-q", "add", "../golden", "set"}, "app");
  clone("locked");
  write("locked/.git/goldsmith", "Not even root can make an index here.");
  run_process({"chmod", "-R", "a-w", "locked"});
  for (const char* dataset : {"shallow", "windows", "detached", "app/set", "locked"}) {
    EXPECT_EQ(goldsmith({"-d", dataset, "export", "--release", "v1@" + hash}), release) << dataset;
    EXPECT_THAT(exported({"-d", dataset, "--where", "id = 'b'"}), ElementsAre("b")) << dataset;
    goldsmith({"-d", dataset, "verify"});
  }
  run_process({"chmod", "-R", "u+w", "locked"});
  for (const char* dataset : {"shallow", "windows", "app/set"}) {
    goldsmith({"-d", dataset, "edit", "b", "--set", "topic=x"});
    expect_sound(dataset);
  }
  EXPECT_THAT(failure({"-d", "detached", "edit", "b", "--set", "topic=x"}),
              HasSubstr("detached HEAD"));
  EXPECT_THAT(failure({"-d", "shallow", "freeze", "v2", "--allow-draft"}),
              HasSubstr("--unshallow"));
  EXPECT_THAT(failure({"-d", "shallow", "diff", "HEAD~3"}), HasSubstr("--unshallow"));
}

TEST_F(History, AWorkingFileStandsInForItsObjectOnlyWhileItIsTheSame) {
  const std::string before = goldsmith({"export"});
  const fs::path file = *fs::directory_iterator("golden/rows");
  const std::string content = read_file(file);
  write(file, replace_all(content, "?", "!"));
  EXPECT_EQ(goldsmith({"export"}), before);
  fs::remove(file);
  ASSERT_EQ(::mkfifo(file.c_str(), 0600), 0);
  EXPECT_EQ(goldsmith({"export"}), before);

  fs::remove(file);
  write(file, content);
  const std::string id = git({"rev-parse", "HEAD:rows/" + file.filename().string()});
  ASSERT_TRUE(fs::remove("golden/.git/objects/" + id.substr(0, 2) + "/" + id.substr(2, 38)));
  EXPECT_THAT(failure({"verify"}, 3), HasSubstr(id.substr(0, 40)));
}

TEST_F(History, TheIndexFollowsARewriteAndSurvivesDamage) {
  goldsmith({"add", "Is tea free?", "--answer", "Yes.", "--set", "id=tea"});
  goldsmith({"show", "tea"});
  git({"reset", "-q", "--hard", "HEAD~1"});
  git({"reflog", "expire", "--expire=now", "--all"});
  git({"gc", "-q", "--prune=now"});
  EXPECT_THAT(failure({"show", "tea"}), HasSubstr("no row"));
  for (const fs::path& file :
       std::vector<fs::path>(fs::directory_iterator("golden/.git/goldsmith"), {})) {
    if (file.extension() == ".sqlite")
      write(file, read_file(file).substr(0, 9000) + std::string(30000, 'x'));
  }
  goldsmith({"edit", "b", "--set", "topic=x"});
  fs::remove_all("golden/.git/goldsmith");
  EXPECT_THAT(exported({"--where", "topic = 'x'"}), ElementsAre("b"));
}

}  // namespace
}  // namespace goldsmith
