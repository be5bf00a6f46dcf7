#include "store/commit.h"

#include <future>
#include <random>

#include "base/error.h"
#include "support/workspace.h"

namespace goldsmith::store {
namespace {

class Store : public Workspace {
 protected:
  static std::string put(const Changes& changes) {
    if (!fs::exists("golden")) Repository::initialise("golden");
    Reporter silent;
    const Repository repository("golden");
    return commit(repository, WriteLock("golden", silent), repository.tip(), changes, "Put");
  }

  // Leaves things as if the process had died just after recording its intent to make `second`.
  static void interrupt(const std::string& first, const std::string& second) {
    git({"reset", "--hard", first});
    write("golden/.git/goldsmith/intent", "refs/heads/main\n" + first + "\n" + second);
    write("golden/.git/index.lock", "");
  }

  static void recover_now() {
    Reporter silent;
    recover(Repository("golden"), WriteLock("golden", silent));
  }
};

TEST_F(Store, CommitsLooseAndPackedFilesThatPlainGitAccepts) {
  put({{"a.txt", "one\r\n"}});
  Words contents;
  contents.reserve(600);
  Changes many;
  for (std::size_t i = 0; i < 600; ++i)
    many["deep/er/" + std::to_string(i)] = contents.emplace_back(i % 550 * 40, 'x');
  put(many);
  EXPECT_EQ(put(many), "");
  git({"fsck", "--strict"});
  EXPECT_EQ(git({"status", "--porcelain"}), "");
  EXPECT_EQ(git({"show", "HEAD:deep/er/500"}), contents[500]);
  EXPECT_EQ(read_file("golden/a.txt"), "one\r\n");
}

TEST_F(Store, NeverOverwritesOrCommitsAHandEdit) {
  put({{"a", "1"}, {"b", "1"}});
  write("golden/a", "mine");
  git({"add", "a"});
  EXPECT_THROW(put({{"a", "2"}}), InputError);
  put({{"b", "2"}});
  EXPECT_EQ(git({"status", "--porcelain"}), "M  a\n");
  EXPECT_EQ(git({"show", "HEAD:a"}), "1");
}

TEST_F(Store, RefusesToWriteThroughALinkOrOnADetachedHead) {
  put({{"a", "1"}});
  fs::create_directory("outside");
  fs::create_directory_symlink("../outside", "golden/corpus");
  EXPECT_THROW(put({{"corpus/x", "1"}}), InputError);
  EXPECT_TRUE(fs::is_empty("outside"));
  git({"checkout", "--detach"});
  EXPECT_THROW(put({{"a", "2"}}), InputError);
}

TEST_F(Store, FinishesAnInterruptedCommitAroundLaterEdits) {
  const std::string first = put({{"a", "1"}, {"b", "1"}});
  const std::string second = put({{"a", "2"}, {"b", "2"}, {"c", "2"}});
  interrupt(first, second);
  write("golden/b", "mine");
  recover_now();
  EXPECT_EQ(trim(git({"rev-parse", "HEAD"})), second);
  EXPECT_EQ(git({"status", "--porcelain"}), " M b\n");
  EXPECT_EQ(read_file("golden/b"), "mine");
}

TEST_F(Store, UndoesItsFilesWhenTheBranchMovedUnderIt) {
  put({{"a", "1"}});
  const Repository repository("golden");
  const Snapshot outdated = repository.tip();
  git({"commit", "--allow-empty", "-m", "Meanwhile"});
  Reporter silent;
  EXPECT_THROW(
      commit(repository, WriteLock("golden", silent), outdated, {{"a", "2"}, {"b", "2"}}, "Late"),
      OutsideError);
  EXPECT_EQ(git({"status", "--porcelain"}), "");
  EXPECT_FALSE(needs_recovery(repository));
}

TEST_F(Store, AFailedCommitOfHandEditsLeavesThem) {
  put({{"a", "1"}});
  const Repository repository("golden");
  const Snapshot outdated = repository.tip();
  git({"commit", "--allow-empty", "-m", "Meanwhile"});
  write("golden/a", "mine");
  write("golden/b", "mine too");
  Reporter silent;
  EXPECT_THROW(commit(repository, WriteLock("golden", silent), outdated,
                      {{"a", "mine"}, {"b", "mine too"}}, "Late"),
               OutsideError);
  EXPECT_EQ(git({"status", "--porcelain"}), " M a\n?? b\n");
}

TEST_F(Store, WritersWaitTheirTurnEvenToCreateTheDataset) {
  std::vector<std::future<ProcessResult>> writers;
  writers.reserve(4);
  for (int i = 0; i < 4; ++i)
    writers.push_back(std::async(run, Words{"generate", examples(), "--rows", "10"}));
  for (auto& writer : writers) EXPECT_EQ(writer.get().exit_code, 0);
  EXPECT_EQ(rows().size(), 40U);
  EXPECT_EQ(git({"rev-list", "--count", "HEAD"}), "4\n");
  expect_sound();
}

TEST_F(Store, AKillAtAnyMomentLeavesTheOldDatasetOrTheNew) {
  std::mt19937 random(3);
  for (int trial = 0; trial < 25; ++trial) {
    fs::remove_all("golden");
    const std::string seconds =
        std::to_string(0.005 + (static_cast<double>(random() % 120) / 1000));
    run_process({"timeout", "--foreground", "-s", "KILL", seconds, binary(), "generate", examples(),
                 "--rows", "10"});
    goldsmith({"generate", examples(), "--rows", "5"});
    EXPECT_THAT(rows().size(), testing::AnyOf(5U, 15U)) << seconds;
    expect_sound();
  }
}

TEST_F(Store, TheIndexFollowsGitAndCanBeDeletedOrDamaged) {
  goldsmith({"generate", examples(), "--rows", "10"});
  const std::string before = goldsmith({"export"});
  goldsmith({"generate", examples(), "--rows", "10"});
  const std::string after = goldsmith({"export"});
  EXPECT_GT(after.size(), before.size());
  write("golden/.git/goldsmith/index-1.sqlite", std::string(9000, 'x'));
  EXPECT_EQ(goldsmith({"export"}), after);
  fs::remove_all("golden/.git/goldsmith");
  EXPECT_EQ(goldsmith({"export"}), after);
  git({"reset", "--hard", "HEAD~"});
  EXPECT_EQ(goldsmith({"export"}), before);
}

}  // namespace
}  // namespace goldsmith::store
