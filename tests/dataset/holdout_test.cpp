#include "base/error.h"
#include "dataset/admission.h"
#include "schema/json.h"
#include "support/workspace.h"

namespace goldsmith::dataset {
namespace {

Row row_of(const std::string& id, const std::string& question, std::size_t start = 0,
           bool holdout = false) {
  Row row{.id = id, .question = question, .answer = "An answer.", .holdout = holdout};
  if (start > 0) row.evidence = {{"a.md", Span{start, start + 10}, "0123456789"}};
  return row;
}

TEST(Admission, IdsAreDerivedFromContentAndPinned) {
  const Applicant applicant(row_of("", "How long is the warranty?", 5), "");
  EXPECT_EQ(applicant.row.id, "75cf5d443b8f647b");
  EXPECT_EQ(applicant.row.fingerprint, "403656a2da66a501");
}

TEST(Admission, RefusesDuplicatesEvenOfAnEditedRow) {
  Row edited = row_of("a", "What does the warranty cover?");
  edited.fingerprint = fingerprint_of(row_of("", "How long is the warranty?"));
  Admission admission(Edition(), 0.2);
  admission.admit({edited, ""});
  EXPECT_TRUE(admission.admit({row_of("", "how LONG is the warranty"), ""}));
  EXPECT_TRUE(admission.admit({row_of("", "What does the warranty cover"), ""}));
  EXPECT_FALSE(admission.admit({row_of("", "What does the warranty not cover?"), ""}));
  EXPECT_THROW(admission.admit({row_of("a", "Who pays for shipping?"), ""}), InputError);
}

TEST(Admission, ARowFollowsItsLinksAndOtherwiseTheShare) {
  Admission admission(Edition(), 0);
  admission.admit({row_of("h", "Held?", 100, true), "", true});
  admission.admit({row_of("t", "Tuned?", 112), "", true});
  admission.admitted().clear();
  admission.admit({row_of("", "Overlaps the held row?", 95), ""});
  admission.admit({row_of("", "Touches both sides?", 105), ""});
  admission.admit({row_of("", "Far away?", 5000), ""});
  EXPECT_THAT(admission.admitted(),
              ElementsAre(testing::Field(&Row::holdout, true), testing::Field(&Row::holdout, false),
                          testing::Field(&Row::holdout, false)));
  int held = 0;
  for (int i = 0; i < 5000; ++i)
    held += falls_in_holdout("passage " + std::to_string(i), 0.2) ? 1 : 0;
  EXPECT_NEAR(held, 1000, 100);
}

class Guard : public Workspace {
 protected:
  void SetUp() override {
    Workspace::SetUp();
    write("docs/a.md", std::string(1100, 'x'));
    goldsmith({"generate", "docs"});
  }
};

TEST_F(Guard, WithholdsEveryRowDirectlyLinkedToTheHoldout) {
  std::vector<Row> all{row_of("held", "How do I renew my parking permit?", 1020, true),
                       row_of("overlap", "Alpha?", 1029),
                       row_of("touching", "Bravo?", 1030),
                       row_of("reworded", "parking permit, how to renew"),
                       row_of("parent", "Charlie?"),
                       row_of("sibling", "Delta?"),
                       row_of("child", "Echo?"),
                       row_of("grandchild", "Foxtrot?"),
                       row_of("nephew", "Golf?")};
  for (std::size_t i = 0; i < 3; ++i) all[i].evidence[0].quote = "xxxxxxxxxx";
  all[0].status = Status::retired;
  all[0].parent = all[5].parent = "parent";
  all[6].parent = "held";
  all[7].parent = "child";
  all[8].parent = "sibling";
  commit_rows(all);
  EXPECT_THAT(exported(), ElementsAre("touching", "nephew"));
  EXPECT_THAT(run({"export"}).err, HasSubstr("6 tuning rows linked to the holdout"));
}

TEST_F(Guard, NoConditionReachesTheHoldout) {
  commit_rows({row_of("held", "Secret?", 0, true), row_of("open", "Public?")});
  for (const char* where :
       {"1", "holdout OR 1", "1) OR (holdout", "1) UNION SELECT id, file FROM rows WHERE (1"}) {
    EXPECT_THAT(exported({"--where", where}), ElementsAre("open")) << where;
  }
  EXPECT_EQ(run({"export", "--where", "1); DELETE FROM rows WHERE (1"}).exit_code, 2);
  EXPECT_THAT(exported({"--holdout"}), ElementsAre("held"));
  EXPECT_THAT(
      goldsmith({"list"}) + goldsmith({"show", "held"}) + goldsmith({"show", "held", "--json"}),
      Not(HasSubstr("Secret")));
  EXPECT_THAT(goldsmith({"show", "held", "--reveal"}), HasSubstr("Secret"));
}

TEST_F(Guard, CopiesOfARowAreOneRowAndHeldIfEitherIs) {
  commit_rows({row_of("twice", "Same?")}, "a.json");
  commit_rows({row_of("twice", "Same?", 0, true)}, "b.json");
  EXPECT_THAT(exported(), IsEmpty());
  EXPECT_THAT(exported({"--holdout"}), ElementsAre("twice"));
  goldsmith({"verify"});
  commit_rows({row_of("twice", "Different?")}, "c.json");
  EXPECT_THAT(run({"verify"}).out, HasSubstr("differs from its copy in rows/a.json in: question"));
}

}  // namespace
}  // namespace goldsmith::dataset
