// v1/ is a dataset as format 1 was fixed. Neither it nor the expected exports may ever change.
#include "schema/json.h"
#include "support/workspace.h"

namespace goldsmith {
namespace {

class FormatOne : public Workspace {
 protected:
  void SetUp() override {
    Workspace::SetUp();
    fs::copy(source_folder() / "tests/format/v1", "golden", fs::copy_options::recursive);
    git({"init", "-b", "main"});
    git({"add", "-A"});
    git({"commit", "-m", "Format 1"});
  }

  static std::string expected(const std::string& name) {
    return read_file(source_folder() / "tests/format" / name);
  }
};

TEST_F(FormatOne, OpensAndExportsTheSameBytes) {
  expect_sound();
  EXPECT_EQ(goldsmith({"export", "--status", "draft,approved,rejected,needs_label,stale,retired"}),
            expected("tuning.jsonl"));
  EXPECT_EQ(goldsmith({"export", "--holdout"}), expected("holdout.jsonl"));
  EXPECT_EQ(goldsmith({"export", "--release", "v1@b08ad672eaba"}), expected("release.jsonl"));
  EXPECT_THAT(goldsmith({"releases"}), HasSubstr("scored 1 time"));
}

TEST_F(FormatOne, IsWrittenBackWhole) {
  for (const auto& entry : fs::directory_iterator("golden/rows")) {
    const std::string stored = read_file(entry.path());
    EXPECT_EQ(to_rows_file(parse_rows_file("rows", stored)), stored);
  }
}

TEST_F(FormatOne, ANewerFormatIsRefusedByEveryWayIn) {
  write("golden/goldsmith.toml", "format = 2\n");
  git({"commit", "-am", "Format 2"});
  write("in.jsonl", R"({"question": "Why?", "answer": "So.", "feedback": 0})");
  for (const Words& command : {Words{"export"},
                               {"verify"},
                               {"add", "Why?"},
                               {"import", "in.jsonl"},
                               {"promote", "in.jsonl", "--yes"},
                               {"generate", examples()},
                               {"review"}})
    EXPECT_THAT(failure(command),
                HasSubstr("has format 2, and this build reads up to 1. Upgrade."));
  EXPECT_EQ(git({"rev-list", "--count", "HEAD"}), "2\n");
}

}  // namespace
}  // namespace goldsmith
