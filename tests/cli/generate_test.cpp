#include <set>

#include "support/workspace.h"
#include "text/unicode.h"

namespace goldsmith {
namespace {

class Generate : public Workspace {};

constexpr const char* kRefunds = "Card refunds are issued within 10 business days.";

TEST_F(Generate, MakesExactlyTheRowsAskedInOneCleanCommit) {
  const ProcessResult result = run({"generate", examples(), "--rows", "60"});
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_THAT(result.err, HasSubstr("stores the text of your documents"));
  EXPECT_THAT(result.err + result.out, Not(HasSubstr("\r")));
  EXPECT_EQ(git({"log", "--format=%an: %s"}), "Goldsmith: Generate 60 rows from corpus\n");
  ASSERT_EQ(rows().size(), 60U);
  EXPECT_THAT(read_file("golden/runs/" + rows()[0].provenance.run + ".json"),
              HasSubstr("\"corpus_version\""));
  expect_sound();
}

TEST_F(Generate, DrawsProgressOnATerminal) {
  const std::string command = "'" + binary() + "' generate '" + examples() + "'";
  EXPECT_THAT(run_process({"script", "-qec", command, "/dev/null"}).out,
              HasSubstr("\r\x1b[KDrafting"));
}

TEST_F(Generate, SpansCountCodePoints) {
  write("docs/ü b.md", std::string("# Refunds 😀\n\nCafé guests pay by card. ") + kRefunds);
  goldsmith({"generate", "docs"});
  const Evidence place = rows().at(0).evidence.at(0);
  EXPECT_EQ(place, (Evidence{"ü b.md", Span{38, 86}, kRefunds}));
}

TEST_F(Generate, TheSameSeedGivesTheSameBytesOnAnyThreadCount) {
  const auto tree = [](const std::string& name, const std::string& threads,
                       const std::string& seed) {
    goldsmith(
        {"-d", name, "generate", examples(), "--rows", "40", "--threads", threads, "--seed", seed});
    return git({"rev-parse", "HEAD^{tree}"}, name);
  };
  EXPECT_EQ(tree("a", "1", "5"), tree("b", "7", "5"));
  tree("c", "1", "6");
  EXPECT_NE(questions_of(rows("a")), questions_of(rows("c")));
}

TEST_F(Generate, LaterRunsAddNewQuestionsUntilThereAreNone) {
  goldsmith({"generate", examples(), "--rows", "30"});
  goldsmith({"generate", examples(), "--rows", "30"});
  EXPECT_EQ(rows().size(), 60U);
  const ProcessResult result = run({"generate", examples(), "--rows", "5000"});
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_THAT(result.out, HasSubstr("of the 5000 asked for"));
  EXPECT_THAT(result.err, HasSubstr("of 750 unanswerable rows: each needs"));
  const Words questions = questions_of(rows());
  EXPECT_EQ(std::set(questions.begin(), questions.end()).size(), questions.size());
  EXPECT_THAT(run({"export"}).err, Not(HasSubstr("linked")));
}

TEST_F(Generate, AnotherFolderGoesBesideTheFirst) {
  write("docs/index.md", std::string("# Refunds\n\n") + kRefunds);
  write("wiki/index.md",
        "# Badges\n\nIf you lose your office badge, tell the security desk at once.");
  write("other/docs/index.md", "Another project's page.");
  goldsmith({"generate", "docs"});
  for (const Words& clash : {Words{"generate", "other/docs"}, Words{"generate", "wiki"},
                             Words{"generate", "docs", "wiki"}}) {
    const ProcessResult result = run(clash);
    EXPECT_EQ(result.exit_code, 2);
    EXPECT_THAT(result.err, HasSubstr("--prefix"));
  }
  goldsmith({"generate", "wiki", "--prefix", "wiki"});
  EXPECT_EQ(git({"ls-files", "corpus"}), "corpus/index.md.txt\ncorpus/wiki/index.md.txt\n");
  EXPECT_THAT(questions_of(rows()), Contains(HasSubstr("office badge")));
  expect_sound();
}

TEST_F(Generate, AChangedDocumentNeverLeavesAWrongSpan) {
  write("docs/a.md",
        std::string("# Refunds\n\n") + kRefunds + "\n\nGift card refunds cannot be paid in cash.");
  goldsmith({"generate", "docs", "--kinds", "factual"});
  write("docs/a.md", std::string("# Refunds\n\nA new opening.\n\n") + kRefunds);
  goldsmith({"generate", "docs", "--rows", "0"});
  ASSERT_EQ(rows().size(), 2U);
  for (const Row& row : rows())
    EXPECT_EQ(row.status, row.evidence[0].quote == kRefunds ? Status::draft : Status::stale);
  write("docs/a.md", std::string("Gift card refunds cannot be paid in cash.\n\n") + kRefunds);
  goldsmith({"generate", "docs", "--rows", "0"});
  EXPECT_THAT(rows(), testing::Each(testing::Field(&Row::status, Status::draft)));
  expect_sound();
}

TEST_F(Generate, SkipsBadFilesAndItsOwnDataset) {
  write("a.md", kRefunds);
  write("empty.md", "");
  write("broken.pdf", "%PDF-");
  const ProcessResult first = run({"generate", "."});
  EXPECT_EQ(first.exit_code, 0);
  EXPECT_THAT(first.err, testing::AllOf(HasSubstr("empty.md: it is empty"),
                                        HasSubstr("broken.pdf: it is a broken PDF")));
  EXPECT_THAT(goldsmith({"generate", "."}), HasSubstr("Read 1 document (0 new"));
}

TEST_F(Generate, SaysThatAModelWouldGiveMoreOutsideEnglish) {
  write("docs/a.md",
        "## Wie lange dauert der Versand?\n\nDer Versand dauert in der Regel drei bis fünf "
        "Werktage.");
  EXPECT_THAT(run({"generate", "docs"}).err, HasSubstr("a model would give more"));
  EXPECT_EQ(rows().at(0).language, "de");
}

TEST_F(Generate, BadInputLeavesNothingBehind) {
  fs::create_directory("nothing");
  for (const Words& arguments :
       {Words{"generate", "absent"}, Words{"generate", "nothing"}, Words{"generate"},
        Words{"generate", examples(), "--rows", "-3"},
        Words{"generate", examples(), "--kinds", "easy"},
        Words{"generate", examples(), "--holdout-share", "20"},
        Words{"generate", examples(), "--prefix", "../x"},
        Words{"generate", examples(), "--encoding", "klingon"}, Words{"list"}}) {
    EXPECT_EQ(run(arguments).exit_code, 2) << join(arguments, " ");
    EXPECT_FALSE(fs::exists("golden"));
  }
}

TEST_F(Generate, NeverCommitsToTheRepositoryAroundIt) {
  write("main.c", "int x;");
  git({"init", "-q"}, ".");
  git({"add", "-A"}, ".");
  git({"commit", "-m", "Start"}, ".");
  EXPECT_EQ(run({"-d", ".", "generate", examples()}).exit_code, 2);
  EXPECT_THAT(run({"generate", examples()}).err, HasSubstr("submodule add"));
  EXPECT_EQ(git({"rev-list", "--count", "HEAD"}, "."), "1\n");

  git({"submodule", "add", "./golden", "golden"}, ".");
  git({"commit", "-m", "Add the dataset"}, ".");
  git({"clone", "-q", ".", "clone"}, ".");
  EXPECT_THAT(run({"-d", "clone/golden", "generate", examples()}).err,
              HasSubstr("git submodule update --init"));
  git({"submodule", "update", "--init"}, "clone");
  EXPECT_EQ(goldsmith({"-d", "clone/golden", "export"}), goldsmith({"export"}));
}

}  // namespace
}  // namespace goldsmith
