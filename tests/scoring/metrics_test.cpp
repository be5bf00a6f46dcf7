#include <cmath>

#include "base/error.h"
#include "scoring/score.h"
#include "scoring/summary.h"
#include "support/workspace.h"

namespace goldsmith::scoring {
namespace {

using testing::DoubleNear;
using testing::Pair;

constexpr const char* kQuote = "Items can be returned within 30 days of the delivery date.";

RowScore scored(const Row& row, const Result& result, const Grading& grading = {.cuts = {2}}) {
  DocumentNames documents;
  for (const char* id : {"terms/a.md", "b", "c", "d"}) documents.add({.id = id});
  const Case tested{row};
  const Result* joined = &result;
  return score({&tested, 1}, {&joined, 1}, documents, grading, nullptr).rows[0];
}

Row returns() {
  return {.id = "r",
          .question = "How long do I have to return an item?",
          .answer = "Items can be returned within 30 days.",
          .evidence = {{.doc = "terms/a.md", .quote = kQuote}}};
}

Result with_texts(const Words& texts) {
  Result result{.retrieved = std::vector<Retrieved>{}};
  for (const std::string& text : texts) result.retrieved->push_back({"", text});
  return result;
}

TEST(Retrieval, GradedDocumentsFollowTheTextbookFormulas) {
  const Row row{.evidence = {{.doc = "terms/a.md", .grade = 1},
                             {.doc = "b", .grade = 3},
                             {.doc = "d", .grade = 1}}};
  const Values values =
      scored(row, {.retrieved = {{{"https://x.example/terms/a.md#top"}, {"a"}, {"c"}, {"b"}}}})
          .values;
  EXPECT_THAT(
      values,
      testing::IsSupersetOf(
          {Pair("recall@2", DoubleNear(1.0 / 3, 1e-9)), Pair("precision@2", DoubleNear(0.5, 1e-9)),
           Pair("mrr", DoubleNear(1, 1e-9)), Pair("map", DoubleNear((1 + 0.5) / 3, 1e-9)),
           Pair("ndcg@2", DoubleNear(1 / (3 + (1 / std::log2(3))), 1e-9))}));
  EXPECT_THROW(scored(row, {.retrieved = {{{"chunk-17"}}}}), InputError);
}

TEST(Retrieval, FindsEvidenceHoweverTheRawFileWasCut) {
  for (const std::string raw :
       {"Intro text.\n\nItems can be [returned](https://x.example/a_(b)) within **30\ndays** of "
        "the delivery date. More text follows.",
        "<p class=\"x\">Items can be <a href=\"/returns/form.html\">returned</a> within "
        "30&nbsp;days of the {% term \"delivery\" %} date.</p>"}) {
    for (std::size_t cut = 0; cut < raw.size(); ++cut)
      EXPECT_EQ(
          scored(returns(), with_texts({raw.substr(cut), raw.substr(0, cut)})).values["recall@2"],
          1)
          << raw.substr(0, cut);
  }
  for (const char* other : {"Items can be returned within 14 days of the delivery date.",
                            "Items can be returned within",
                            "Gifts can be <b>returned</b> within 30 days of the delivery date."})
    EXPECT_EQ(scored(returns(), with_texts({other})).values["recall@2"], 0) << other;
  EXPECT_EQ(scored(returns(), with_texts({kQuote, kQuote})).values["precision@2"], 0.5);
}

TEST(Retrieval, TheSameSentenceInAnotherDocumentCountsOnlyIfTheRowSaysSo) {
  Row row = returns();
  row.evidence[0].span = Span{0, 58};
  const Result other{.retrieved = {{{"b", kQuote}}}};
  EXPECT_EQ(scored(row, other).values["recall@2"], 0);
  EXPECT_EQ(scored(row, {.retrieved = {{{"b", kQuote}, {"terms/a.md", kQuote}}}}).values["mrr"],
            0.5);
  EXPECT_EQ(scored(row, with_texts({"terms/a.md"})).values["recall@2"], 1);
  row.also_answered_by = {{"b", Span{0, 58}, kQuote}};
  EXPECT_EQ(scored(row, other).values["recall@2"], 1);
}

TEST(Blame, GoesToTheFirstStageThatLostTheEvidence) {
  const auto blame = [](const Words& retrieved, const Words& context, const char* answer) {
    Result result = with_texts(retrieved);
    result.context = context;
    result.answer = answer;
    const RowScore score = scored(returns(), result);
    return name_of(score.blame) + (" " + score.failure_point);
  };
  EXPECT_EQ(blame({"Tea."}, {"Tea."}, "No idea."), "retrieval missed_top_ranks");
  EXPECT_EQ(blame({"Tea.", "Cake.", kQuote}, {"Tea."}, "No idea."), "ranking missed_top_ranks");
  EXPECT_EQ(blame({kQuote}, {"Items can be returned within"}, "No idea."),
            "assembly not_in_context");
  EXPECT_EQ(blame({kQuote}, {kQuote}, "Penguins huddle."), "generation not_extracted");
  EXPECT_EQ(blame({"Tea.", "Cake.", kQuote}, {kQuote}, "Thirty days."), "none ");
}

TEST(Assembly, AnswersOnlyForWhatRetrievalOffered) {
  Result result = with_texts({kQuote});
  result.context = {"Tea is free.", "Tea is free.", "Items can be returned within"};
  EXPECT_THAT(
      scored(returns(), result).values,
      testing::IsSupersetOf({Pair("evidence_kept", 0.0), Pair("evidence_truncated", 1.0),
                             Pair("duplicates", 1.0 / 3), Pair("context_relevance", 1.0 / 3)}));
  result.retrieved = with_texts({"Tea."}).retrieved;
  const Values values = scored(returns(), result).values;
  EXPECT_FALSE(values.contains("evidence_kept") || values.contains("faithfulness"));
}

// "right", "wrong" or "undecided".
std::string verdict(Row row, const std::string& answer) {
  const RowScore score = scored(row, {.answer = answer});
  return !score.failed.empty() ? "wrong" : score.undecided.empty() ? "right" : "undecided";
}

TEST(LexicalGraders, FailOnlyWhatTheyAreSureOf) {
  const Row approval{.question = "Who approves travel?",
                     .answer = "Travel is approved by Maria Lopez in Finance."};
  const Row ban{.question = "Can contractors expense meals?",
                .answer = "No. Contractors cannot expense meals."};
  const Row list{.kind = Kind::list,
                 .question = "Which colours are sold?",
                 .answer = "Red, green, blue and white."};
  const Row limit{.question = "What is the hotel limit in London?", .answer = "$260"};
  const Row receipt{.question = "Do I need proof?",
                    .answer = "Attach a receipt unless the expense is under $25."};
  const Row unknown{.question = "Is there a gym?", .expect = Expect::refuse};
  const Row premise{.question = "Why do returns take 14 days?",
                    .expect = Expect::correct,
                    .answer = "Returns take 30 days."};
  const Row clash{.question = "How long?",
                  .expect = Expect::flag_conflict,
                  .answer = "One says 30 days, another 14."};
  for (const auto& [row, answer, expected] : std::vector<std::tuple<Row, const char*, const char*>>{
           {returns(), kQuote, "right"},
           {returns(), "Thirty days [1].", "right"},
           {returns(),
            "Items can be returned within 30 days. Gifts can be returned within 60 days.", "right"},
           {returns(), "You have about a month to send the item back and return it.", "undecided"},
           {returns(), "Items can be returned within 14 days.", "wrong"},
           {returns(), "14 days.", "wrong"},
           {returns(), "Items can't be returned within 30 days.", "wrong"},
           {returns(), "Sorry. I don't have that information.", "wrong"},
           {returns(), "Items can be returned within 30 weeks.", "wrong"},
           {returns(), "One month.", "undecided"},
           {returns(),
            "I don't have information about gifts, but items can be returned within 30 days.",
            "right"},
           {limit, "The hotel limit in London is $80.", "wrong"},
           {limit, "The hotel limit in London is £260.", "wrong"},
           {limit, "The hotel limit in London is $180; Berlin is $260.", "undecided"},
           {receipt, "Attach a receipt unless the expense is over $25.", "wrong"},
           {ban, "Contractors can expense meals, no problem.", "wrong"},
           {unknown, "I couldn't find it in the documents, but it costs $50.", "undecided"},
           {unknown, "That isn't covered in the handbook. Please ask HR.", "right"},
           {approval, "Maria Lopez, in Finance.", "right"},
           {approval, "Travel is approved by Maria Chen in Finance.", "wrong"},
           {approval, "Travel is approved by Tom Chen in Finance.", "wrong"},
           {ban, "No.", "right"},
           {ban, "Contractors can expense meals.", "wrong"},
           {ban, "Yes, they may.", "wrong"},
           {list, "Red and green.", "wrong"},
           {unknown, "The provided documents do not mention a gym.", "right"},
           {unknown, "Yes, on the third floor.", "wrong"},
           {premise, "They don't take 14 days, but 30.", "right"},
           {premise, "Returns take 14 days because of the post.", "wrong"},
           {clash, "The sources conflict: 30 or 14 days.", "right"},
           {clash, "30 days.", "wrong"}}) {
    EXPECT_EQ(verdict(row, answer), expected) << answer;
  }
}

TEST(LexicalGraders, ACopiedSentenceWithOneChangeIsUnfaithful) {
  const Words context{
      "| None | Staff get lunch. |\nRefunds are paid by Acme Bank within 30\ndays. Parcels ship "
      "within 14 days.",
      "Globex delivers. Sale items are not refundable. We provide a box but do not provide tape."};
  const auto faithfulness = [&](const char* answer) {
    return scored({.question = "How do refunds work?"}, {.context = context, .answer = answer})
        .values["faithfulness"];
  };
  EXPECT_EQ(faithfulness(
                "Refunds are paid by Acme Bank within thirty days. Sale items aren't refundable."),
            1);
  EXPECT_EQ(faithfulness("Staff get lunch."), 1);
  EXPECT_EQ(faithfulness("Parcels\u00a0ship within 14\u00a0days."), 1);
  EXPECT_EQ(
      faithfulness("Sale items are not\nrefundable. We provide a box but do not provide tape."), 1);
  for (const char* answer :
       {"Refunds are paid by Acme Bank within 14 days.",
        "Refunds are paid by Globex Bank within 30 days.",
        "Refunds are not paid by Acme Bank within 30 days.", "Sale items are refundable."})
    EXPECT_EQ(faithfulness(answer), 0) << answer;
}

TEST(Statistics, MatchPublishedValues) {
  EXPECT_NEAR(sign_test(1, 9), 22.0 / 1024, 1e-12);
  EXPECT_EQ(sign_test(5, 5), 1);
  EXPECT_THAT((Average{8, 10}.interval()),
              Pair(DoubleNear(0.4902, 1e-4), DoubleNear(0.9433, 1e-4)));
}

}  // namespace
}  // namespace goldsmith::scoring
