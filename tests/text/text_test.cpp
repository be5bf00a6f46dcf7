#include <random>

#include "base/error.h"
#include "support/workspace.h"
#include "text/language.h"
#include "text/quotes.h"
#include "text/search.h"
#include "text/segment.h"
#include "text/unicode.h"

namespace goldsmith::text {
namespace {

TEST(Decode, FollowsAByteOrderMarkOrTheNamedEncoding) {
  EXPECT_EQ(decode("\xEF\xBB\xBFé", "UTF-8"), "é");
  EXPECT_EQ(decode(std::string_view("\xFF\xFE\xE9\0", 4), "UTF-8"), "é");
  EXPECT_EQ(decode("\xE9", "windows-1252"), "é");
  EXPECT_THROW(decode("caf\xE9 au lait", "UTF-8"), InputError);
}

TEST(Sentences, SplitInAnyScriptButNotAtAbbreviationsOrInCode) {
  EXPECT_THAT(sentences("Ask Dr. Lee. Run `a. B` now."),
              ElementsAre("Ask Dr. Lee.", "Run `a. B` now."));
  EXPECT_THAT(sentences("返品できます。送料は無料です。"),
              ElementsAre("返品できます。", "送料は無料です。"));
}

TEST(NormalForm, IgnoresCaseAndPunctuationButNotMeaning) {
  EXPECT_EQ(normal_form("What’s  the ＦＥＥ?"), normal_form("what's the fee"));
  EXPECT_NE(normal_form("What is C++?"), normal_form("What is C?"));
  EXPECT_NE(normal_form("Is -5 allowed?"), normal_form("Is 5 allowed?"));
}

TEST(Terms, AreStemsWithoutFunctionWords) {
  EXPECT_EQ(term_set("The Refunds, refunded", "en"), term_set("refund", "en"));
  EXPECT_EQ(count_shared(term_set("東京の天気", "ja"), term_set("天気", "ja")), 1U);
}

TEST(Language, IsToldFromASentence) {
  EXPECT_EQ(detect_language("Items can be returned within 30 days."), "en");
  EXPECT_EQ(detect_language("Artikel können innerhalb von 30 Tagen zurückgegeben werden."), "de");
  EXPECT_EQ(detect_language("1234"), "und");
}

TEST(SpanFinder, CountsCodePointsAcrossLongTexts) {
  std::string text;
  for (int i = 0; i < 3000; ++i) text += "é😀x";
  text += "end";
  const SpanFinder finder(text);
  EXPECT_EQ(finder.at({9000, 9003}), "end");
  EXPECT_EQ(finder.at({9000, 9004}), std::nullopt);
  EXPECT_EQ(finder.find("😀x", 4501), (Span{4501, 4503}));
  EXPECT_EQ(finder.find("absent", 0), std::nullopt);
}

TEST(SearchIndex, FindsWhatAScanFinds) {
  std::mt19937 random(7);
  std::vector<Bag> bags;
  for (int i = 0; i < 200; ++i) {
    Terms terms(8);
    for (Term& term : terms) term = random() % 20;
    bags.push_back(to_bag(terms));
  }
  const SearchIndex index(bags);
  const Terms query{1, 4, 9, 16, 99};
  for (std::size_t least = 1; least <= query.size(); ++least) {
    std::vector<std::uint32_t> expected;
    for (std::uint32_t i = 0; i < bags.size(); ++i) {
      const auto held = std::ranges::count_if(
          bags[i], [&](TermCount t) { return std::ranges::count(query, t.term) > 0; });
      if (static_cast<std::size_t>(held) >= least) expected.push_back(i);
    }
    EXPECT_EQ(index.with_most(query, least), expected) << least;
  }
}

TEST(SearchIndex, RanksTheBetterMatchFirst) {
  const SearchIndex index({to_bag({1, 2}), to_bag({1, 3}), to_bag({4})});
  EXPECT_EQ(index.rank({1, 3}, 1), 1);
  EXPECT_EQ(index.rank({1, 3}, 0), 2);
  EXPECT_EQ(index.rank({1, 3}, 2), 3);
}

TEST(Printable, KeepsEscapeSequencesFromTheTerminal) {
  EXPECT_EQ(printable("a\x1b[2Jb\n"), "a\uFFFD[2Jb\n");
  EXPECT_EQ(shorten("日本語です", 7), "日本語…");
}

}  // namespace
}  // namespace goldsmith::text
