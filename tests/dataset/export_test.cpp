#include <nlohmann/json.hpp>
#include <set>

#include "schema/json.h"
#include "support/workspace.h"

namespace goldsmith {
namespace {

constexpr const char* kAwkward =
    R"j({"id":"odd id","question":"=SUM(A1), \"or\" {{ env.KEY }}?","answer":"file://secret | é","history":[{"role":"user","content":"Hi"}],"assertions":[{"type":"contains","value":"{{x}}"}],"tags":["a,b"],"must_pass":true,"metadata":{"n":[1.5,null],"kind":"mine"}})j";

class Export : public Workspace {
 protected:
  void SetUp() override {
    Workspace::SetUp();
    goldsmith({"generate", examples(), "--rows", "60"});
  }

  static std::vector<Json> lines(const std::string& format) {
    std::vector<Json> all;
    const std::string text = goldsmith({"export", "--format", format});
    for (const std::string_view line : split(trim(text), '\n')) all.push_back(Json::parse(line));
    return all;
  }
};

TEST_F(Export, RoundTripsEveryFieldThroughEachFormatThatCarriesThem) {
  import_lines(kAwkward);
  for (const char* format : {"jsonl", "csv", "deepeval", "braintrust", "langfuse", "langsmith"}) {
    SCOPED_TRACE(format);
    goldsmith({"export", "--format", format, "-o", "tuning"});
    goldsmith({"export", "--format", format, "-o", "held", "--holdout"});
    goldsmith({"-d", format, "import", "tuning", "held"});
    EXPECT_EQ(goldsmith({"-d", format, "export"}), goldsmith({"export"}));
    EXPECT_EQ(goldsmith({"-d", format, "export", "--holdout"}), goldsmith({"export", "--holdout"}));
    expect_sound(format);
    EXPECT_THAT(goldsmith({"import", "tuning", "held"}), HasSubstr("Nothing was committed"));
  }
}

TEST_F(Export, UsersTextStaysText) {
  import_lines(kAwkward);
  EXPECT_THAT(goldsmith({"export", "--format", "csv"}), HasSubstr("\"'=SUM(A1), \"\"or"));
  const Json test =
      Json::parse(goldsmith({"export", "--format", "promptfoo", "--tag", "a,b"})).at(0);
  EXPECT_EQ(test["vars"]["query"], "=SUM(A1), \"or\" {\u2060{ env.KEY }}?");
  EXPECT_EQ(test["vars"]["reference"], "\u2060file://secret | é");
  EXPECT_EQ(test["assert"][1], (Json{{"type", "regex"}, {"value", R"(\{\{x\}\})"}}));
}

TEST_F(Export, PickedPassagesNeverHoldHoldoutEvidence) {
  std::string picked;
  for (const Json& line : lines("triplets")) {
    EXPECT_EQ(line.begin().key() + std::next(line.begin()).key(), "anchorpositive");
    EXPECT_NE(line["positive"], line["negative"]);
    picked += line["negative"].get<std::string>() + line["positive"].get<std::string>();
  }
  for (const Json& line : lines("fixtures")) picked += join(line["contexts"].get<Words>(), "\n");
  std::size_t refusals = 0;
  for (const Json& line : lines("chat")) {
    picked += line["messages"][1]["content"].get<std::string>();
    refusals +=
        line["messages"].back()["content"] == "The documents do not answer this question." ? 1 : 0;
  }
  EXPECT_EQ(refusals, exported({"--kind", "unanswerable"}).size());
  ASSERT_THAT(exported({"--holdout"}), Not(IsEmpty()));
  for (const Row& held : rows()) {
    for (const Evidence& place : held.evidence)
      EXPECT_TRUE(!held.holdout || !contains(picked, place.quote)) << place.quote;
  }
  goldsmith({"export", "--format", "chat", "-o", "chat.jsonl"});
  goldsmith({"leaks", "chat.jsonl"});
}

TEST_F(Export, FixturesHoldTheEvidenceJustWhenTheyShould) {
  std::set<std::string> names;
  for (const Json& line : lines("fixtures")) {
    const std::string name = line["fixture"];
    const Words contexts = line["contexts"];
    names.insert(name);
    const Row source = row(line["id"]);
    for (const Evidence& place : source.evidence)
      EXPECT_EQ(contains(join(contexts, "\n"), place.quote), name != "insufficient") << line;
    EXPECT_EQ(line["expect"] == "refuse", name == "insufficient");
    EXPECT_EQ(line["expect"] == "flag_conflict", name == "contradictory");
    EXPECT_TRUE(name != "answer_last" || source.evidence.size() > 1 ||
                contains(contexts.back(), source.evidence[0].quote));
  }
  EXPECT_THAT(
      names, ElementsAre("answer_last", "contradictory", "correct", "distractors", "insufficient"));
}

TEST_F(Export, FoldersAppearWholeAndSayWhatTheyLose) {
  const ProcessResult beir = run({"export", "--format", "beir", "-o", "beir"});
  EXPECT_THAT(beir.err, testing::AllOf(HasSubstr("cannot carry: kind, answer"),
                                       HasSubstr("rows without evidence")));
  goldsmith({"-d", "again", "import", "beir"});
  EXPECT_EQ(rows("again").size(), exported().size() - exported({"--kind", "unanswerable"}).size());
  EXPECT_THAT(failure({"export", "--format", "huggingface", "-o", "beir"}),
              HasSubstr("not an empty folder"));
  goldsmith({"export", "--format", "huggingface", "-o", "hub"});
  EXPECT_THAT(read_file("hub/README.md"), HasSubstr("path: data/train.jsonl"));
  goldsmith({"export", "--format", "overlay", "-o", "overlay/"});
  EXPECT_EQ(std::distance(fs::directory_iterator("overlay"), {}),
            exported({"--where", "json ->> 'planted' IS NOT NULL"}).size());
}

TEST_F(Export, ASampleIsSeededCoversEachKindAndHoldsMustPassRows) {
  import_lines(kAwkward);
  std::set<Kind> kinds;
  for (const std::string& id : exported()) kinds.insert(row(id).kind);
  const Words sample = exported({"--sample", "12"});
  EXPECT_EQ(sample.size(), 12);
  for (const std::string& id : sample) kinds.erase(row(id).kind);
  EXPECT_THAT(kinds, IsEmpty());
  EXPECT_EQ(sample, exported({"--sample", "12"}));
  EXPECT_NE(sample, exported({"--sample", "12", "--seed", "1"}));
  EXPECT_THAT(exported({"--sample", "1"}), ElementsAre("odd id"));
}

}  // namespace
}  // namespace goldsmith
