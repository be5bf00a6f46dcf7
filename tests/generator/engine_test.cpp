#include <set>

#include "base/error.h"
#include "generator/engine.h"
#include "support/workspace.h"

namespace goldsmith {
namespace {

class BuiltInEngine : public Workspace {
 protected:
  static std::vector<Row> generate(const std::string& kinds) {
    fs::remove_all("golden");
    goldsmith({"generate", "docs", "--kinds", kinds, "--holdout-share", "0"});
    return rows();
  }

  static std::vector<Row> real_conflicts() {
    std::vector<Row> found = generate("contradictory");
    std::erase_if(found, [](const Row& row) { return row.planted.has_value(); });
    return found;
  }
};

TEST_F(BuiltInEngine, MakesEveryKindFromTheExamples) {
  goldsmith({"generate", examples(), "--rows", "60", "--holdout-share", "0"});
  std::map<Kind, int> counts;
  for (const Row& row : rows()) ++counts[row.kind];
  EXPECT_EQ(counts.size(), kNames<Kind>.size() - 1);
  EXPECT_EQ(counts[Kind::unanswerable], 9);
  EXPECT_EQ(counts[Kind::contradictory], 6);
  EXPECT_EQ(counts[Kind::false_premise], 3);
}

TEST_F(BuiltInEngine, RewordingsNameAParentInTheSet) {
  goldsmith({"generate", examples(), "--rows", "80"});
  const std::vector<Row> all = rows();
  int children = 0;
  for (const Row& row : all) {
    if (row.kind != Kind::paraphrase && row.kind != Kind::noisy) continue;
    const auto parent = std::ranges::find(all, row.parent, &Row::id);
    ASSERT_NE(parent, all.end()) << row.question;
    EXPECT_EQ(parent->evidence, row.evidence);
    EXPECT_EQ(parent->holdout, row.holdout);
    ++children;
  }
  EXPECT_EQ(children, 8);
}

TEST_F(BuiltInEngine, FindsADisagreementInOtherWordsAndNeverAsksItAsAFact) {
  write("docs/expenses.md",
        "# Expenses\n\nEmployees must submit expense reports within 30 days of the purchase.");
  write("docs/faq.md", "# FAQ\n\nExpense reports must be submitted within 45 days.");
  const std::vector<Row> conflicts = real_conflicts();
  ASSERT_EQ(conflicts.size(), 1U);
  EXPECT_EQ(conflicts[0].expect, Expect::flag_conflict);
  ASSERT_EQ(conflicts[0].evidence.size(), 2U);
  EXPECT_NE(conflicts[0].evidence[0].doc, conflicts[0].evidence[1].doc);
  EXPECT_THAT(generate("factual,false_premise"), IsEmpty());
}

TEST_F(BuiltInEngine, TwoPlansMayDifferWithoutDisagreeing) {
  write("docs/basic.md", "# Basic plan\n\nPlan backups are kept for 7 days.");
  write("docs/pro.md", "# Pro plan\n\nPlan backups are kept for 30 days.");
  EXPECT_THAT(real_conflicts(), IsEmpty());
}

TEST_F(BuiltInEngine, ShortPagesDisagreeOnValuesAndNotOnSpelling) {
  const auto conflicts = [](const std::string& form, const std::string& one,
                            const std::string& other) {
    write("docs/index.md", replace_all(form, "@", one));
    write("docs/help.md", "# Help\n\n" + replace_all(form, "@", other));
    return real_conflicts().size();
  };
  for (const char* form :
       {"Refunds are issued within @ days.", "Passwords must be at least @ characters long.",
        "Employees receive @ days of paid vacation per year.",
        "## How long does shipping take?\n\nStandard shipping takes @ business days."}) {
    EXPECT_GE(conflicts(form, "14", "30"), 1U) << form;
  }
  const std::string table =
      "These are the prices of all our plans.\n\n| Plan | Monthly price |\n|-|-|\n| Team | @ |";
  EXPECT_EQ(conflicts(table, "$50", "$70"), 1U);
  EXPECT_EQ(conflicts(table, "$1,000", "$1000.00"), 0U);
  EXPECT_EQ(conflicts(table, "2 GB", "2048 MB"), 0U);
}

TEST_F(BuiltInEngine, ALaterDisagreementOutdatesThePlainAnswer) {
  write("docs/a.md", "# Refunds\n\nCard refunds are issued within 10 days.");
  ASSERT_EQ(generate("factual").size(), 1U);
  write("docs/b.md", "# Help\n\nCard refunds are issued within 20 days.");
  goldsmith({"generate", "docs"});
  ASSERT_EQ(rows().size(), 2U);
  for (const Row& row : rows())
    EXPECT_EQ(row.status, row.kind == Kind::factual ? Status::stale : Status::draft);
}

TEST_F(BuiltInEngine, PlantsAValueOfTheSameUnitOutsideTheCorpus) {
  write("docs/a.md", "# Refunds\n\nCard refunds are issued within 10 business days.");
  const Row row = generate("contradictory").at(0);
  ASSERT_TRUE(row.planted);
  EXPECT_THAT(row.planted->quote,
              testing::MatchesRegex("Card refunds are issued within (15|20) business days."));
  EXPECT_THAT(read_file("golden/corpus/a.md.txt"), Not(HasSubstr(row.planted->quote)));
}

TEST_F(BuiltInEngine, RecordsOtherPlacesThatAnswer) {
  const std::string fact = "Card refunds are issued within 10 business days.";
  write("docs/a.md", "# Refunds\n\n" + fact);
  write("docs/b.md", "# Refunds\n\nThank you for shopping with us. " + fact);
  const std::vector<Row> found = generate("factual");
  ASSERT_EQ(found.size(), 1U);
  ASSERT_EQ(found[0].also_answered_by.size(), 1U);
  EXPECT_NE(found[0].also_answered_by[0].doc, found[0].evidence[0].doc);
  EXPECT_EQ(found[0].also_answered_by[0].quote, fact);
}

TEST_F(BuiltInEngine, AnUnanswerableQuestionIsCheckedAgainstEveryStoredDocument) {
  const std::string question = "Is there a fee to renew my parking permit?";
  write("docs/a.md", "# Parking\n\nTo renew your parking permit, fill in the online form.");
  const std::vector<Row> alone = generate("unanswerable");
  EXPECT_THAT(questions_of(alone), Contains(question));
  EXPECT_THAT(alone.at(0).evidence, IsEmpty());
  EXPECT_EQ(alone.at(0).distractors.at(0).doc, "a.md");

  fs::remove_all("golden");
  write("other/b.md", "# Prices\n\nA parking permit is $40 a year.");
  goldsmith({"generate", "other", "--rows", "0"});
  goldsmith({"generate", "docs", "--kinds", "unanswerable"});
  EXPECT_THAT(questions_of(rows()), testing::AllOf(Not(IsEmpty()), Not(Contains(question))));
}

TEST_F(BuiltInEngine, SpreadsRowsOverDocuments) {
  goldsmith({"generate", examples(), "--rows", "14", "--kinds", "factual"});
  std::set<std::string> documents;
  for (const Row& row : rows()) documents.insert(row.evidence.at(0).doc);
  EXPECT_GE(documents.size(), 8U);
}

TEST(KindMix, AddsUpToTheRowsAsked) {
  const auto outcome =
      generator::apportion(generator::parse_mix("Factual=3, multi-hop ,noisy=0"), 10);
  ASSERT_EQ(outcome.size(), 2U);
  EXPECT_EQ(outcome.at(Kind::factual).wanted + outcome.at(Kind::multi_hop).wanted, 10U);
  EXPECT_EQ(outcome.at(Kind::factual).wanted, 8U);
  for (const char* bad : {"fact=1", "factual=-1", "factual=x", "factual=0", "unspecified"}) {
    EXPECT_THROW(generator::parse_mix(bad), InputError) << bad;
  }
}

}  // namespace
}  // namespace goldsmith
