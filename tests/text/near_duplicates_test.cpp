#include "text/near_duplicates.h"

#include <random>

#include "support/workspace.h"
#include "text/quote_finder.h"

namespace goldsmith::text {
namespace {

bool finds(std::string_view stored, std::string_view asked) {
  NearDuplicates index;
  index.add(Wording(stored), 0);
  return index.any_of(Wording(asked), [](std::size_t) { return true; });
}

TEST(NearDuplicates, SurviveCasePunctuationTyposOrderAndFiller) {
  for (const auto& [a, b] : std::vector<std::pair<const char*, const char*>>{
           {"How do I renew my parking permit?", "PARKING PERMIT: how to renew"},
           {"How do I renew my parking permit?", "How do I renwe my parkng permit?"},
           {"How do I renew my parking permit?",
            "Hi there, um, quick question: how do I renew my parking permit? Thanks!"},
           {"When does the Oslo office open?",
            "When does the Bergen no sorry the Oslo office open?"},
           {"What is the kettle's warranty?", "whats the kettle warranty"},
           {"Wie lange gilt die Garantie für den Wasserkocher?",
            "Garantie für den Wasserkocher: wie lange gilt die"},
           {"退货的期限是多少天？", "请问退货的期限是多少天"},
           {"ケトルの保証期間は何年ですか？", "えっと、保証期間はケトルの何年ですか"},
           {"ระยะเวลารับประกันกาต้มน้ำนานเท่าไร", "ขอโทษครับ ระยะเวลารับประกันกาต้มน้ำนานเท่าไร"}}) {
    EXPECT_TRUE(finds(a, b) && finds(b, a)) << a << " / " << b;
  }
}

TEST(NearDuplicates, KeepOtherSubjectsNumbersAndNamesApart) {
  for (const auto& [a, b] : std::vector<std::pair<const char*, const char*>>{
           {"How do I renew my parking permit?", "How do I renew my passport?"},
           {"What is Helm?", "What is Helm Hub?"},
           {"Who founded the Lisbon office?", "When was the Lisbon office founded?"},
           {"What is the maximum safe working pressure of garden pump 410?",
            "What is the maximum safe working pressure of garden pump 420?"},
           {"What is the maximum safe working pressure of the Tern garden pump?",
            "What is the maximum safe working pressure of the Heron garden pump?"},
           {"退货的期限是多少天？", "发票的抬头怎么修改？"}}) {
    EXPECT_FALSE(finds(a, b) || finds(b, a)) << a << " / " << b;
  }
}

TEST(NearDuplicates, TheIndexFindsJustWhatComparingAllPairsWould) {
  const Words words{"the",  "of", "how",  "pump", "pumps", "valve",  "vavle", "Oslo",
                    "Lima", "12", "seal", "hose", "motor", "filter", "gauge", "tank"};
  std::mt19937 chance(7);
  Words questions(150);
  NearDuplicates index;
  for (std::size_t i = 0; i < questions.size(); ++i) {
    for (std::size_t count = 2 + (chance() % 9); count > 0; --count)
      questions[i] += words[chance() % words.size()] + " ";
    index.add(Wording(questions[i]), i);
  }
  std::size_t links = 0;
  for (std::size_t i = 0; i < questions.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const bool is_near = finds(questions[i], questions[j]);
      links += is_near ? 1 : 0;
      ASSERT_EQ(index.any_of(Wording(questions[i]), [j](std::size_t key) { return key == j; }),
                is_near)
          << questions[i] << "/ " << questions[j];
    }
  }
  EXPECT_GT(links, 100);
}

TEST(NearDuplicates, AreFoundAtEveryLength) {
  const auto question = [](std::size_t from, std::size_t to) {
    std::string text;
    for (std::size_t i = from; i < to; ++i)
      text += {static_cast<char>('a' + (i % 26)), static_cast<char>('j' + (i / 26)), 'x', 'q', ' '};
    return text;
  };
  for (std::size_t words = 5; words < 60; ++words) {
    const std::string asked = question(0, words);
    for (const std::string& near : {question(1, words + 1), question(0, words + 4)})
      EXPECT_TRUE(finds(asked, near) && finds(near, asked)) << asked << "/ " << near;
    EXPECT_FALSE(finds(asked, question(words / 2, words + (words / 2)))) << asked;
  }
}

TEST(QuoteFinder, FindsManyQuotesAtOnceAsItFindsEach) {
  std::mt19937 chance(3);
  const auto some = [&](std::size_t words) {
    std::string text;
    while (words-- > 0) text += Words{"pump ", "pumps ", "a ", "Pump, "}[chance() % 4];
    return text;
  };
  const Words texts{some(400), "", some(400)};
  Words quotes{"?"};
  while (quotes.size() < 100) quotes.push_back(some(2 + (chance() % 7)));
  const QuoteFinder finder({texts.begin(), texts.end()});
  const auto all = finder.find_each({quotes.begin(), quotes.end()});
  const auto starts = [](const std::vector<QuoteFinder::Found>& places) {
    std::vector<const void*> found(places.size());
    std::ranges::transform(places, found.begin(), [](auto& place) { return place.part.data(); });
    return found;
  };
  for (std::size_t i = 0; i < quotes.size(); ++i)
    EXPECT_EQ(starts(all[i]), starts(finder.find(quotes[i], SIZE_MAX))) << quotes[i];
  EXPECT_LT(std::ranges::count_if(all, [](auto& places) { return places.empty(); }), 80);
}

TEST(QuoteFinder, IgnoresSpacingCaseAndMarksButNotWordsOrDecimals) {
  const std::string text =
      "# Ünits\n\n“Returns” take 1.5 days, at the start.\n\n- Clearance items are **final** in "
      "every shop.";
  const QuoteFinder finder({"Nothing.", text});
  const auto found = [&](std::string_view quote) {
    const auto places = finder.find(quote, 5);
    return places.empty() ? "" : std::string(places[0].part);
  };
  EXPECT_EQ(found("clearance  items are final\nin every shop."),
            "Clearance items are **final** in every shop.");
  EXPECT_EQ(found("“Returns” take 1.5 days,"), "“Returns” take 1.5 days,");
  EXPECT_EQ(found("ünits"), "Ünits");
  EXPECT_EQ(found("take 15 days"), "");
  EXPECT_EQ(found("art"), "");
}

}  // namespace
}  // namespace goldsmith::text
