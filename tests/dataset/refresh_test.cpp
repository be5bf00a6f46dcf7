#include "support/workspace.h"

namespace goldsmith {
namespace {

constexpr const char* kTerms =
    "# Terms\n\n## 1. Returns\n\nItems can be returned within 30 days.\n\n## 2. "
    "Shipping\n\nParcels leave the depot every weekday morning.\n\n"
    "## 3. Repairs\n\nRepairs are free for members of the club.\n\n## 4. Gifts\n\nWrapping costs "
    "two pounds at the counter.\n";

class Refresh : public Workspace {
 protected:
  void SetUp() override {
    Workspace::SetUp();
    write("docs/terms.md", kTerms);
    write("docs/private/pay.md", "Salaries are secret.");
    goldsmith({"generate", "docs", "--rows", "0", "--exclude", "private"});
    import_lines(
        R"({"id":"returns","question":"Alpha?","evidence":["Items can be returned within 30 days."],"status":"approved"}
{"id":"shipping","question":"Bravo?","evidence":["Parcels leave the depot every weekday morning."],"status":"approved"}
{"id":"repairs","question":"Charlie?","evidence":["Repairs are free for members of the club."],"status":"approved"}
{"id":"pets","question":"Are dogs allowed in the showroom?","kind":"unanswerable","status":"approved"})");
  }
};

TEST_F(Refresh, FollowsMovedTextAndRenamedFiles) {
  fs::remove("docs/terms.md");
  write("docs/legal/conditions.md",
        replace_all(replace_all(kTerms, "## 1. R", "## 1. Hours\n\nWe open at nine.\n\n## 2. R"),
                    "2. Sh", "3. Sh"));
  EXPECT_THAT(
      goldsmith({"refresh", "docs"}),
      HasSubstr(
          "0 added, 0 updated, 1 renamed, 0 removed.\nRows: 3 re-anchored, 0 stale, 0 to check."));
  EXPECT_EQ(row("returns").evidence.at(0).doc, "legal/conditions.md");
  EXPECT_EQ(exported({"--status", "approved"}).size(), 4);
  EXPECT_FALSE(fs::exists("golden/corpus/terms.md.txt") || fs::exists("golden/corpus/private"));
  expect_sound();
}

TEST_F(Refresh, SaysWhyARowIsStaleOrInDoubt) {
  const std::vector<Row> before = rows();
  std::string terms = replace_all(kTerms, "30 days", "14 days");
  terms = replace_all(terms, "Repairs are free for members of the club.", "Ask us.");
  write("docs/terms.md", replace_all(terms, "morning.", "morning. Islands are an exception."));
  write("docs/partner.md",
        "# Partner\n\nRepairs are free for members of the club.\n\nDogs are allowed in the "
        "showroom on a lead.\n");
  const std::string said = goldsmith({"refresh", "docs"});
  EXPECT_THAT(said, HasSubstr("Old text  Items can be returned within 30 days.\n  New text  Items "
                              "can be returned within 14 days."));
  EXPECT_THAT(said, HasSubstr("Also in   partner.md"));
  EXPECT_THAT(exported({"--status", "stale"}), ElementsAre("returns", "repairs"));
  EXPECT_THAT(exported({"--status", "draft"}), ElementsAre("shipping", "pets"));
  EXPECT_THAT(row("shipping").note, HasSubstr("section"));
  EXPECT_EQ(row("pets").suggestions.at(0).quote, "Dogs are allowed in the showroom on a lead.");
  expect_sound();

  goldsmith({"revert"});
  EXPECT_EQ(rows(), before);
  EXPECT_FALSE(fs::exists("golden/corpus/partner.md.txt"));
  goldsmith({"generate", "docs", "--rows", "0", "--exclude", "private"});
  EXPECT_THAT(exported({"--status", "draft"}), ElementsAre("shipping", "pets"));
  EXPECT_THAT(failure({"edit", "returns", "--set", "status=approved"}),
              HasSubstr("evidence=QUOTE"));
  goldsmith(
      {"edit", "returns", "--set", "status=approved", "--set", "evidence=returned within 14 days"});
  EXPECT_TRUE(row("returns").note.empty() && row("returns").evidence.at(0).span);
  expect_sound();
}

TEST_F(Refresh, ARepeatedQuoteStaysWithItsOwnSection) {
  write("docs/terms.md",
        replace_all(kTerms, "## 1. Returns",
                    "## Trade\n\nItems can be returned within 30 days.\n\n## Returns"));
  goldsmith({"refresh", "docs"});
  EXPECT_EQ(row("returns").evidence.at(0).span.value_or(Span{}).start,
            read_file("golden/corpus/terms.md.txt").rfind("Items"));
  EXPECT_EQ(row("returns").status, Status::approved);
}

TEST_F(Refresh, RemovesOnlyFromTheFolderThatItReplaces) {
  write("wiki/tea.md", "Tea is free in the kitchen.");
  write("wiki/old.md", "Fax us any time you like.");
  goldsmith({"generate", "wiki", "--rows", "0", "--prefix", "w"});
  fs::remove("wiki/old.md");
  write("wiki/tea.md", "Not \xff UTF-8");
  write("wiki/new.md", "Write to us.");
  EXPECT_THAT(goldsmith({"refresh", "wiki"}),
              HasSubstr("1 added, 0 updated, 0 renamed, 1 removed"));
  EXPECT_TRUE(fs::exists("golden/corpus/w/tea.md.txt") && fs::exists("golden/corpus/terms.md.txt"));
  write("v2/terms.md", std::string(kTerms) + "\nThanks.\n");
  EXPECT_THAT(goldsmith({"refresh", "v2"}), HasSubstr("1 updated"));
  write("other/x.md", "Nothing in common.");
  EXPECT_THAT(failure({"refresh", "other"}), HasSubstr("--root: v2, wiki"));
  goldsmith({"refresh", "other", "--root", "v2"});
  EXPECT_EQ(exported({"--status", "stale"}).size(), 3);
  goldsmith({"refresh", "v2", "--root", "other"});
  EXPECT_THAT(exported({"--status", "stale"}), IsEmpty());
  expect_sound();
}

}  // namespace
}  // namespace goldsmith
