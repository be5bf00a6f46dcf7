#include <nlohmann/json.hpp>

#include "support/mock_model.h"

namespace goldsmith {
namespace {

class Redaction : public WithMockModel {
 protected:
  static Words redacted(const Words& questions, const Words& options = {}) {
    std::string lines;
    for (const std::string& question : questions)
      lines += Json{{"question", question}}.dump() + "\n";
    write("log.jsonl", lines);
    Words arguments{"promote", "log.jsonl", "--inspect", "--json"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    Words all;
    for (const Json& trace : Json::parse(goldsmith(arguments))) all.push_back(trace["question"]);
    return all;
  }

  // Every file, and every git object unpacked.
  static std::string all_that_is_stored() {
    std::string bytes = git({"cat-file", "--batch-all-objects", "--batch"});
    for (const auto& entry : fs::recursive_directory_iterator("golden"))
      bytes += entry.path().string() + (entry.is_regular_file() ? read_file(entry.path()) : "");
    return ascii_lower(bytes);
  }
};

TEST_F(Redaction, PlaceholdersKeepTheQuestionReadable) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"Mail o'brien+x@mail.example.co.uk, or ana at example dot org.",
       "Mail [EMAIL], or [EMAIL]."},
      {"Call +44 20 7946 0958, (415) 555-0132 or 415.555.0132.",
       "Call [PHONE], [PHONE] or [PHONE]."},
      {"Since 2026-07-20 06.12.34.56.78 is dead", "Since 2026-07-20 [PHONE] is dead"},
      {"電話は０９０－１２３４－５６７８です", "電話は[PHONE]です"},
      {"Why was 4111-1111-1111-1111 declined? CVV 123", "Why was [CARD] declined? CVV [SECRET]"},
      {"Pay DE89 3704 0044 0532 0130 00 for me", "Pay [BANK_ACCOUNT] for me"},
      {"My account number is 31926819, sort code 60-16-13",
       "My account number is [BANK_ACCOUNT], sort code [BANK_ACCOUNT]"},
      {"Is 078-05-1120 or QQ 12 34 56 C or passport no. X1234567 needed?",
       "Is [NATIONAL_ID] or [NATIONAL_ID] or passport no. [NATIONAL_ID] needed?"},
      {"Allow 203.0.113.7,198.51.100.2:80 and 2001:db8::8a2e:7334.",
       "Allow [IP_ADDRESS],[IP_ADDRESS]:80 and [IP_ADDRESS]."},
      {"Is sk-abcDEF123456ghiJKL789 valid? password: swordfish",
       "Is [SECRET] valid? password: [SECRET]"},
      {"Why does postgres://app:s3cret@db fail?", "Why does postgres://[SECRET]@db fail?"},
      {"Hi, my name is Will van Dijk. Will I be paid?", "Hi, my name is [NAME]. Will I be paid?"},
      {"my name is bill and i lost my bill", "my name is [NAME] and i lost my bill"},
      {"I'm Zoë Müller. Is MÜLLER on the list?\nThanks,\nZoë",
       "I'm [NAME]. Is [NAME] on the list?\nThanks,\n[NAME]"},
      {"I changed my password from Winter2025$ to hunter2x. Why?",
       "I changed my password from [SECRET] to [SECRET]. Why?"},
      {"The PIN for my card is 4907, and its last 4 digits are 7716",
       "The PIN for my card is [SECRET], and its last 4 digits are [CARD]"},
      {"My passport expires in May, the number is PA4471902",
       "My passport expires in May, the number is [NATIONAL_ID]"},
      {"Is account no. 1048 2291 mine?", "Is account no. [BANK_ACCOUNT] mine?"},
      {"hi this is rajesh kumar, reach me at r.k at example.net",
       "hi this is [NAME], reach me at [EMAIL]"},
      {"I'm Rui Gonçalves, or Goncalves", "I'm [NAME], or [NAME]"},
      {"Where is ORD-7781?", "Where is [ORDER]?"}};
  Words questions;
  for (const auto& each : cases) questions.push_back(each.first);
  const Words results = redacted(questions, {"--redact", "ORDER=ORD-\\d+"});
  for (std::size_t i = 0; i < cases.size(); ++i) EXPECT_EQ(results.at(i), cases[i].second);
}

TEST_F(Redaction, VersionsPricesDatesAndTheCorpusStay) {
  write("docs/help.md",
        "# Help\n\nWrite to help@example.com, or call 0800 123 4567. The router is at "
        "192.168.1.10.\n");
  goldsmith({"generate", "docs", "--rows", "0"});
  const Words harmless{
      "Does version 10.2.1.4 or 120.0.6099.109 or v3.14.2 work with text-embedding-3-small?",
      "Is o1-2024-12-17 better than haiku-4-5-20251001?",
      "Our account has 250000 readings of 21.5 22.0 22.4 23.1 for 2024 2025 2026",
      "I'm Interested In The Plan, and im trying hard. Look at example.com",
      "Is it $1,299.00, 1 299 000 € or EUR 12.500.000 for 100-1000 users?",
      "From 2026-07-20 13:31:26 to 20/07/2027, or in 2019-2024?",
      "I'm German. I am Head of Sales. This is urgent, and my password is expired.",
      "Is pi 3.14159265358 in std::numbers, as in getUserAccountDetailsByIdV2Request?",
      "Do help@example.com, 0800-123-4567 and 192.168.1.10 work?"};
  EXPECT_EQ(redacted(harmless), harmless);
  EXPECT_THAT(redacted({"Or p@example.com and 192.168.1.1?"}),
              ElementsAre("Or [EMAIL] and [IP_ADDRESS]?"));
}

TEST_F(Redaction, NoPlantedValueInAnyFieldReachesTheDatasetOrAModel) {
  goldsmith({"generate", examples(), "--rows", "5"});
  write("golden/goldsmith.toml", read_file("golden/goldsmith.toml") +
                                     "[traces]\nredact = ['TICKET=TK-\\d+']\nkeep = ['plan']\n");
  const Words planted{"quilla.vex@example.org",
                      "+1 415 555 0132",
                      "4012 8888 8888 1881",
                      "GB29NWBK60161331926819",
                      "078-05-1120",
                      "203.0.113.77",
                      "2001:db8::77:1",
                      "ghp_16C7e42F292c6912E7710c838347Ae178B4a",
                      "Ottoline Brackwater",
                      "Brackwater",
                      "usr_88213",
                      "conv-55120-x",
                      "TK-90417"};
  std::string lines;
  for (std::size_t i = 0; i < planted.size(); ++i) {
    const std::string& value = planted[i];
    const std::string text = "see " + value + " now";
    Json trace{{"id", value},
               {"question", fmt::format("Is sick leave paid in week {}, {}?", i, text)},
               {"history", {text, text}},
               {"answer", text},
               {"retrieved", {{{"doc", value}, {"text", text}}}},
               {"context", {text}},
               {"error", text},
               {"feedback", {{"score", 0}, {"comment", text}}},
               {"scores", {{value, 1}, {"verdict", value}}},
               {"config", {{"model", value}}},
               {"metadata", {{"plan", text}, {"other", "unlisted"}}},
               {"user", {{"id", "usr_88213"}, {"name", "Ottoline Brackwater"}}},
               {"conversation_id", "conv-55120-x"}};
    if (i % 2 == 0) trace["expected"] = "Yes, " + text;
    lines += trace.dump() + "\n";
  }
  write("Brackwater.jsonl", lines);
  std::string printed = goldsmith({"promote", "Brackwater.jsonl", "--yes"});
  write("Brackwater.jsonl", replace_all(lines, "in week", "in month"));
  printed += goldsmith(
      {"promote", "Brackwater.jsonl", "--yes", "--model", "openai:m", "--base-url", url_});
  printed += goldsmith({"list", "--status", "needs_label", "--where", "question LIKE '%[%'"});
  ASSERT_EQ(rows().size(), 5 + (2 * planted.size()));
  ASSERT_FALSE(fs::is_empty("golden/.git/goldsmith/cache/replies"));

  const std::string everywhere =
      all_that_is_stored() + ascii_lower(printed + read_file("requests.jsonl"));
  for (const std::string& value : planted)
    EXPECT_FALSE(contains(everywhere, ascii_lower(value))) << value;
  EXPECT_FALSE(contains(everywhere, "unlisted"));
  EXPECT_TRUE(contains(everywhere, "\"plan\": \"see [ticket] now\""));
}

TEST_F(Redaction, ANameFromEarlierInTheConversationGoesToo) {
  write(
      "log.jsonl",
      R"({"session_id":"s-1","timestamp":"2026-07-20T10:00:00Z","question":"Hi, this is Ottoline. How long is sick leave?","answer":"Five days."}
{"session_id":"s-1","timestamp":"2026-07-20T10:01:00Z","question":"And is it paid?","answer":"No idea about Ottoline's pay.","feedback":"down"})");
  goldsmith({"promote", "log.jsonl", "--yes"});
  const Row row = rows().at(0);
  EXPECT_THAT(row.history, ElementsAre(Turn{"user", "Hi, this is [NAME]. How long is sick leave?"},
                                       Turn{"assistant", "Five days."}));
  EXPECT_EQ(row.failed_answer, "No idea about [NAME]'s pay.");
}

TEST_F(Redaction, TheAskerGoesWhateverTheColumnAndAMissingHeaderShowsNothing) {
  const std::string line = "Priya Raman,Has the refund for Priya Raman been issued?,Late,down\n";
  for (const char* column : {"Asked by", "Submitted By", "Author", "From", "Client name"}) {
    write("log.csv", fmt::format("{},Question,Answer,Feedback\n{}", column, line));
    EXPECT_THAT(goldsmith({"promote", "log.csv"}), HasSubstr("refund for [NAME] been")) << column;
  }
  write("log.csv", line);
  EXPECT_THAT(failure({"promote", "log.csv"}), Not(HasSubstr("Priya")));
}

TEST_F(Redaction, AModelsSearchForNamesIsNeverCachedOrBatched) {
  goldsmith({"generate", examples(), "--rows", "0"});
  write(
      "log.jsonl",
      R"({"question":"Can Ottoline take sick leave at 7 Quince Lane?","answer":"Ask Ottoline.","feedback":-1})");
  script(
      R"([{"when":"List the personal data","always":true,"say":{"names":["Ottoline"],"addresses":["7 Quince Lane"]}}])");
  Words promote{"promote",    "log.jsonl", "--yes",       "--model",    "openai:m",
                "--base-url", url_,        "--batch-out", "batch.jsonl"};
  goldsmith(promote);
  EXPECT_THAT(read_file("batch.jsonl"),
              testing::AllOf(HasSubstr("Can [NAME] take sick leave at [ADDRESS]?"),
                             Not(HasSubstr("Ottoline"))));
  EXPECT_THAT(rows(), IsEmpty());
  promote.resize(promote.size() - 2);
  goldsmith(promote);
  EXPECT_EQ(rows().at(0).failed_answer, "Ask [NAME].");
  EXPECT_FALSE(contains(all_that_is_stored(), "ottoline"));
  EXPECT_FALSE(contains(all_that_is_stored(), "quince"));
}

TEST_F(Redaction, ATraceThatTheModelFailsToSearchIsLeftOut) {
  write("log.jsonl", R"({"question":"Can Ottoline take sick leave?","feedback":-1})");
  script(R"([{"always":true,"say":"Sorry."}])");
  EXPECT_THAT(
      failure({"promote", "log.jsonl", "--yes", "--model", "openai:m", "--base-url", url_}, 3),
      HasSubstr("asked for names"));
  EXPECT_FALSE(fs::exists("golden"));
}

}  // namespace
}  // namespace goldsmith
