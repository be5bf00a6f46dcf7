#include <nlohmann/json.hpp>

#include "base/hash.h"
#include "schema/json.h"
#include "support/mock_model.h"

namespace goldsmith {
namespace {

class Release : public WithMockModel {
 protected:
  void SetUp() override {
    WithMockModel::SetUp();
    write("docs/a.md", "# Depot\n\nThe depot is in Leeds. It opens at nine.\n");
    goldsmith({"generate", "docs", "--rows", "0"});
    import_lines(R"({"id":"t","question":"How do I renew a parking permit?","answer":"Online."}
{"id":"h","question":"In which town is the depot?","evidence":[{"quote":"The depot is in Leeds."}],"holdout":true,"status":"approved"})");
  }
};

TEST_F(Release, LeavesOutWhatTuningMayHaveSeen) {
  import_lines(R"({"id":"moved","question":"Alpha?","answer":"A."}
{"id":"by-git","question":"Bravo?","answer":"B."}
{"id":"late","question":"parking permit, how to renew","answer":"Online.","holdout":true}
{"id":"withheld","question":"The depot is in which town, please?","answer":"Leeds.","holdout":false})");
  goldsmith({"edit", "moved", "--set", "holdout=true"});
  Row copy = row("by-git");
  copy.holdout = true;
  commit_rows({copy});
  goldsmith({"edit", "--holdout", "--set", "status=approved"});
  goldsmith({"add", "Charlie?", "--answer", "C.", "--holdout"});
  const ProcessResult frozen = run({"freeze", "v1", "--json"});
  EXPECT_EQ(Json::parse(frozen.out)["left_out"],
            (Json{{"draft", 1}, {"linked_to_tuning", 1}, {"moved_from_tuning", 2}}));
  EXPECT_THAT(frozen.err, HasSubstr("--holdout-share 1 --rows 380"));
  EXPECT_THAT(exported({"--release", "v1"}), ElementsAre("h"));
  EXPECT_EQ(git({"cat-file", "-t", "v1"}), "tag\n");
  EXPECT_EQ(git({"rev-parse", "v1:releases/v1/corpus"}), git({"rev-parse", "HEAD:corpus"}));
  expect_sound();
}

TEST_F(Release, ANameIsNeverUsedAgainAndAFreezeNeverUndone) {
  goldsmith({"freeze", "v1"});
  EXPECT_THAT(
      goldsmith({"releases"}),
      HasSubstr("v1@" + sha256(read_file("golden/releases/v1/manifest.json")).substr(0, 12)));
  EXPECT_THAT(failure({"revert"}), HasSubstr("never undone"));
  EXPECT_THAT(failure({"export", "--release", "v1@00000000"}), HasSubstr("has the hash"));
  EXPECT_THAT(failure({"freeze", "../v2"}), HasSubstr("cannot name"));
  git({"tag", "-d", "v1"});
  git({"revert", "--no-edit", "HEAD"});
  EXPECT_THAT(failure({"freeze", "V1"}), HasSubstr("never used again"));
  EXPECT_THAT(failure({"verify"}, 1), HasSubstr("releases/v1 is not as it was frozen"));
}

TEST_F(Release, AnyChangeIsCaught) {
  goldsmith({"freeze", "v1"});
  const fs::path rows_file = "golden/releases/v1/rows/frozen-1.json";
  const std::string original = read_file(rows_file);
  write(rows_file, replace_all(original, "town", "city"));
  EXPECT_THAT(failure({"verify"}, 1), HasSubstr("frozen-1.json has changed"));
  EXPECT_THAT(failure({"commit"}), HasSubstr("never changes"));
  git({"commit", "-qam", "Tamper"});
  EXPECT_THAT(failure({"export", "--release", "v1"}, 3), HasSubstr("has changed"));
  const fs::path manifest = "golden/releases/v1/manifest.json";
  write(manifest, replace_all(read_file(manifest), sha256(original), sha256(read_file(rows_file))));
  git({"commit", "-qam", "Cover it up"});
  EXPECT_THAT(failure({"verify"}, 1), HasSubstr("not as it was frozen"));
  EXPECT_THAT(failure({"export", "--release", "v1"}, 3), HasSubstr("differs from the tag"));
}

TEST_F(Release, StillGuardsWhenItsRowIsGoneAndItsTextHasMoved) {
  goldsmith({"freeze", "v1"});
  git({"rm", "-rq", "rows"});
  git({"commit", "-qm", "Drop every row"});
  write("docs/a.md",
        "# Depot\n\nA long new opening pushes everything down. It opens at nine. The depot is in "
        "Leeds.\n");
  goldsmith({"refresh", "docs"});
  import_lines(R"({"id":"same","question":"Alpha?","evidence":[{"quote":"in Leeds"}]}
{"id":"old-place","question":"Bravo?","evidence":[{"quote":"A long new opening"}]})");
  EXPECT_THAT(exported(), ElementsAre("old-place"));
}

TEST_F(Release, LeaksNamesThePlacesInAnyFile) {
  goldsmith({"freeze", "v1"});
  goldsmith({"edit", "h", "--set", "question=Where do parcels go?"});
  write("train.jsonl",
        "{\"text\":\"Fine.\"}\n{\"messages\":[{\"content\":\"Notes.\\n\\nQ: the deopt is in which "
        "t\\u006fwn?\"}]}\n");
  write("prompt.txt",
        "Be brief.\nThe depot is in Leeds.\nIf asked in which town\nis the depot, say Leeds.\n- "
        "where do PARCELS go\n");
  const std::string said = failure({"leaks", "train.jsonl", "prompt.txt"}, 1);
  EXPECT_THAT(
      said,
      HasSubstr("train.jsonl:2: nearly the same question as holdout row h of the release v1"));
  EXPECT_THAT(said,
              testing::AllOf(HasSubstr("prompt.txt:3: same question"), HasSubstr("prompt.txt:5:"),
                             Not(HasSubstr("prompt.txt:2:")), Not(HasSubstr("town"))));
  write("clean.md", "The depot is in Leeds.\nHow do I renew a parking permit?\n");
  goldsmith({"add", "What is Helmsman?", "--answer", "A tool.", "--holdout"});
  write("longer.md", "What is Helmsman Cloud?\nWhat is Helmsman's price based on?\n");
  goldsmith({"leaks", "clean.md", "longer.md"});
}

TEST_F(Release, ALinkByMeaningHoldsOfflineOnceConfirmed) {
  import_lines(
      R"({"id":"same","question":"Where would a driver find the depot?","answer":"Leeds."})");
  const Words search{"leaks", "--embedding-model", "openai:e", "--base-url", url_};
  EXPECT_THAT(failure(search, 1), HasSubstr("same: much the same meaning as holdout row h (1.00)"));
  EXPECT_THAT(exported(), Contains("same"));
  const std::size_t paid = requests().size();
  Words confirm = search;
  confirm.emplace_back("--yes");
  failure(confirm, 1);
  EXPECT_EQ(requests().size(), paid);
  EXPECT_THAT(exported(), ElementsAre("t"));
  goldsmith({"leaks", "--link", "h,t"});
  EXPECT_THAT(exported({"--at", "HEAD~2"}), IsEmpty());
  expect_sound();
}

TEST_F(Release, TheHoldoutGrowsFromPassagesThatTuningDoesNotUse) {
  goldsmith({"-d", "set", "generate", examples(), "--rows", "15", "--holdout-share", "0"});
  const Json done = Json::parse(goldsmith(
      {"-d", "set", "generate", examples(), "--rows", "15", "--holdout-share", "1", "--json"}));
  EXPECT_GT(done["rows"], 5);
  EXPECT_EQ(
      Json::parse(goldsmith({"-d", "set", "freeze", "v1", "--allow-draft", "--json"}))["rows"],
      done["rows"]);
}

}  // namespace
}  // namespace goldsmith
