#include "generator/builtin/drafting.h"
#include "support/workspace.h"

namespace goldsmith::generator {
namespace {

// The answerable questions that a document gives. `text` is in the stored form.
Words drafted(const std::string& text) {
  const std::vector<Document> documents{{{"a.md"}, text + "\n"}};
  Reporter silent;
  const Corpus corpus(documents, silent);
  Words questions;
  for (PassageId id = 0; id < corpus.passages().size(); ++id) {
    for (const Fact& fact : draft(corpus, id)) {
      if (!fact.absence) questions.push_back(fact.question);
    }
  }
  return questions;
}

TEST(Patterns, TurnPlainStatementsIntoQuestions) {
  const std::vector<std::array<std::string, 3>> cases{
      {"Parking", "To renew your parking permit, fill in the online form.",
       "How do I renew my parking permit?"},
      {"Badges", "If you lose your office badge, tell the security desk at once.",
       "What should I do if I lose my office badge?"},
      {"Hooks", "If an upgrade hook fails, the upgrade will be rolled back.",
       "What happens if an upgrade hook fails?"},
      {"Sick leave", "Sick leave is a paid absence for illness or injury.", "What is sick leave?"},
      {"Refunds", "Card refunds are issued within 7 business days.",
       "How soon are card refunds issued?"},
      {"Leave", "Interns receive 12 days of annual leave each year.",
       "How many days of annual leave do interns receive each year?"},
      {"Sessions", "The default session timeout is 30 minutes.",
       "What is the default session timeout?"},
      {"Gift cards", "Gift cards cannot be refunded in cash.",
       "Can gift cards be refunded in cash?"},
      {"Passwords", "Account passwords are case-sensitive.",
       "Are account passwords case-sensitive?"},
      {"Laptops", "Company laptops are encrypted because they hold customer data.",
       "Why are company laptops encrypted?"},
      {"History", "In 1874, Ada Norwood founded the Harbour Company.",
       "When did Ada Norwood found the Harbour Company?"},
      {"History", "The Harbour Company was founded by Ada Norwood.",
       "Who founded the Harbour Company?"},
      {"History", "The capital of Upper Norland was Port Ada.",
       "What was the capital of Upper Norland?"},
      {"History", "Ada Norwood, the mayor of Norland, opened a school.", "Who was Ada Norwood?"},
      {"Leave", "We offer paid parental leave (PPL) to all of our staff.",
       "What does PPL stand for?"},
      {"The chartlint command", "The `chartlint` command checks a package for common mistakes.",
       "What does the `chartlint` command do?"},
      {"Pensions", "The Norland Pension is based on your final salary.",
       "What is the Norland Pension based on?"},
      {"Tickets", "Season tickets cannot be transferred unless the holder moves away.",
       "When can season tickets be transferred?"},
      {"Laptops", "You must return your company laptop before your last day of work.",
       "When must I return my company laptop?"},
      {"`worker_timeout`", "Default: 30 seconds.\n\nHow long a worker may stay silent.",
       "What is the default value of `worker_timeout`?"},
      {"Receipts", "The following travel expenses require receipts:\n\n- hotels\n- flights",
       "Which travel expenses require receipts?"},
      {"Renewing a parking permit", "1. Open the portal.\n2. Pay the fee that is shown there.",
       "What are the steps to renew a parking permit?"},
      {"Plans", "These are all of the plans.\n\n| Plan | Monthly price |\n|---|\n| Pro | $9 |",
       "What is the monthly price for the Pro plan?"},
      {"Notice periods",
       "Notice period\n: The time between a resignation and the last working day.",
       "What is meant by notice period?"},
  };
  for (const auto& [title, body, question] : cases) {
    EXPECT_THAT(drafted(join({"# " + title, body}, "\n\n")), Contains(question)) << body;
  }
}

TEST(Patterns, GiveNothingThatLeansOnItsContext) {
  for (const char* body : {
           "To do so, open the settings page of the portal.",
           "To renew it, fill in the online form.",
           "To renew the form, visit the front desk.",
           "To renew your parking permit, click here.",
           "To learn more about parking permits, see the guide.",
           "They cannot be refunded in cash.",
           "Parking is a great way to meet your colleagues.",
           "For example, to renew your parking permit, fill in the online form.",
           "Parking permits cannot always be renewed by post.",
           "To renew your […] parking permit, fill in the online form.",
           "Parking permits are not revoked merely because a car is sold.",
           "To renew your parking permit, you need to have a clean record.",
           "Phase 3 should take two weeks of parking work.",
       }) {
    EXPECT_THAT(drafted(std::string("# Parking\n\n") + body), IsEmpty()) << body;
  }
}

TEST(Patterns, NameTheProductThatThePageIsAbout) {
  EXPECT_THAT(drafted("# Wayfare\n\nWe book all of our trips in Wayfare.\n\nTo cancel a booking, "
                      "open the trip and choose the red button."),
              ElementsAre("In Wayfare, how do I cancel a booking?"));
}

TEST(Patterns, UseStructureAloneOutsideEnglish) {
  EXPECT_THAT(drafted("# Versand\n\n## Wie lange dauert der Versand?\n\nDer Versand dauert in der "
                      "Regel drei Werktage, "
                      "auch für die Allgemeine Post Gesellschaft (APG).\n\n## Preise\n\n| Land | "
                      "Gebühr |\n|---|\n| Schweiz | 12 € |"),
              ElementsAre("Wie lange dauert der Versand?", "Versand – Schweiz: Gebühr?"));
}

}  // namespace
}  // namespace goldsmith::generator
