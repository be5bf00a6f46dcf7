#include <nlohmann/json.hpp>

#include "schema/json.h"
#include "support/archive.h"
#include "support/workspace.h"

namespace goldsmith {
namespace {

constexpr const char* kQuestion = "How long is the warranty?";
constexpr const char* kQuote = "Kettles are covered for two years.";

class Import : public Workspace {
 protected:
  static void store_documents() {
    write("docs/terms/warranty.md",
          "# Warranty\n\nWe stand by our goods. Kettles are covered for **two** years.\n");
    goldsmith({"generate", "docs", "--rows", "0"});
  }

  static std::vector<Row> imported(const std::string& name, std::string_view content,
                                   Words options = {}) {
    fs::remove_all("golden");
    store_documents();
    write(name, content);
    options.insert(options.begin(), {"import", name});
    goldsmith(options);
    expect_sound();
    return rows();
  }
};

TEST_F(Import, EveryToolsFileGivesTheSameAnchoredRow) {
  const std::vector<std::pair<std::string, std::string>> files{
      {"own.jsonl", R"({"question":"$Q","answer":"$A","evidence":[{"quote":"$C"}]})"},
      {"ragas.jsonl",
       R"({"user_input":"$Q","reference":"$A","response":"Wrong.","reference_contexts":["<1-hop>\n\n$C"]})"},
      {"nested.json",
       R"({"samples":[{"eval_sample":{"user_input":"$Q","reference":"$A","reference_contexts":["$C"]}}]})"},
      {"old.csv",
       ",question,contexts,ground_truth,metadata\n0,$Q,\"['$C']\",$A,\"[{'source': "
       "'/srv/terms/warranty.md', 'page': None}]\"\n"},
      {"older.csv",
       "question,ground_truth_context,ground_truth,question_type\n$Q,['$C'],['$A'],simple\n"},
      {"columns.json", R"({"question":["$Q"],"ground_truth":["$A"],"contexts":[["$C"]]})"},
      {"deepeval.json",
       R"([{"input":"$Q","actual_output":"Wrong.","expected_output":"$A","context":["$C"],"retrieval_context":["No."]}])"},
      {"giskard.jsonl",
       R"({"id":"g","question":"$Q","reference_answer":"$A","reference_context":"Document 7: $C","conversation_history":[],"metadata":{"question_type":"simple"}})"},
      {"llama.json",
       R"({"examples":[{"query":"$Q","query_by":null,"reference_contexts":["$C"],"reference_answer":"$A"}]})"},
      {"braintrust.jsonl",
       R"({"id":"b","input":{"question":"$Q"},"expected":{"answer":"$A","contexts":["$C"]},"tags":["x"]})"},
      {"langfuse.json",
       R"({"data":[{"datasetId":"d","status":"ACTIVE","input":[{"role":"user","content":"$Q"}],"expectedOutput":{"text":"$A","context":"$C"}}],"meta":{}})"},
      {"langsmith.jsonl",
       R"({"inputs":{"q_text":"$Q"},"outputs":{"answer":"$A","contexts":["$C"]},"metadata":{}})"},
      {"parts.jsonl",
       R"({"inputs":{"messages":[{"type":"human","data":{"content":[{"type":"text","text":"$Q"}]}}]},"outputs":{"answer":"$A","context":"$C"}})"},
      {"flat.jsonl",
       "```json\n"
       R"({"question":"$Q","context":"$C","answers":{"text":["$A"],"answer_start":[0]},})"
       "\n```\n"},
      {"sheet.csv",
       "Questions\n\nQuestion;Expected Answer;Quote\r\n\r\n$Q;$A;\"kettles are covered\nfor two "
       "years.\"\r\n"},
      {"sheet.tsv", "QUERY\tanswer\tsource\tevidence\n$Q\t$A\twarranty.md\t$C\n"}};
  for (const auto& [name, content] : files) {
    SCOPED_TRACE(name);
    const auto all = imported(
        name, replace_all(replace_all(replace_all(content, "$Q", kQuestion), "$A", "Two years."),
                          "$C", kQuote));
    ASSERT_EQ(all.size(), 1);
    EXPECT_EQ(all[0].question, kQuestion);
    EXPECT_EQ(all[0].answer, "Two years.");
    EXPECT_THAT(all[0].evidence, ElementsAre(Evidence{"terms/warranty.md", Span{35, 69}, kQuote}));
    EXPECT_THAT(goldsmith({"import", name}), HasSubstr("Added 0 rows"));
  }
}

TEST_F(Import, AWorkbookKeepsDatesSharesAndUnknownColumns) {
  write_archive(
      "set.xlsx",
      {{"xl/workbook.xml",
        R"(<workbook xmlns:r="r"><sheets><sheet name="Set" r:id="a"/></sheets></workbook>)"},
       {"xl/_rels/workbook.xml.rels",
        R"(<Relationships><Relationship Id="a" Target="s.xml"/></Relationships>)"},
       {"xl/styles.xml",
        R"(<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="9"/><xf numFmtId="164"/></cellXfs><numFmts><numFmt numFmtId="164" formatCode="&quot;$&quot;#,##0.00_);-0"/></numFmts></styleSheet>)"},
       {"xl/sharedStrings.xml",
        "<sst><si><t>Ask</t></si><si><r><t>Ans</t></r><r><t>wer</t></r></si><si><t>Rate</t></si></"
        "sst>"},
       {"xl/s.xml",
        R"(<worksheet><sheetData><row r="2"><c r="B2" t="s"><v>0</v></c><c t="s"><v>1</v></c><c t="s"><v>2</v></c></row>
        <row r="4"><c r="B4" t="inlineStr"><is><t>When?</t></is></c><c s="1"><v>45296</v></c><c s="2"><v>0.07</v></c><c s="3"><v>1200.5</v></c></row></sheetData></worksheet>)"}});
  EXPECT_THAT(failure({"import", "set.xlsx"}),
              HasSubstr("--map question=COLUMN. The columns are: , Ask, Answer, Rate"));
  EXPECT_FALSE(fs::exists("golden"));
  goldsmith({"import", "set.xlsx", "--map", "question=ask"});
  EXPECT_EQ(rows().at(0).answer, "2024-01-05");
  EXPECT_EQ(rows().at(0).metadata, R"({"Rate":"7%","column 5":"$1,200.50"})");
}

TEST_F(Import, ALineOfTotalsIsNoRow) {
  const std::string table = "Question;Answer;Weight\nTotal;The sum of the lines.;2\nWhy?;So.;1,5\n";
  for (const char* last : {"Total;;3,5", ";Grand total:;3.5\n;;", "TOTAL;2", "Total", "Total: 2",
                           "Summe;2", "Total questions;2", "Total général;;3,5", ";;3,5",
                           "Total;2\nAverage;;1,75\nExported on 5 May"})
    EXPECT_THAT(questions_of(imported("a.csv", table + last)), ElementsAre("Total", "Why?"));
  for (const char* last :
       {"Total cost?;2;1", "Total cost;12;1", "Counting rules;2", "Sum\nRefund policy"})
    EXPECT_GE(imported("a.csv", table + last).size(), 3) << last;
  EXPECT_EQ(imported("a.csv", "id,question\n0,404\n1,500\n2,503").size(), 3);
  EXPECT_EQ(imported("a.csv", "Question\nWhy?\nAverage").size(), 2);
}

TEST_F(Import, ASheetOrASplitMayNameTheHoldout) {
  for (const auto& [sheet, is_held] : {std::pair("Holdout", true),
                                       {"Held-out v2", true},
                                       {"Not holdout", false},
                                       {"Test", false}}) {
    fs::remove_all("golden");
    fs::remove("set.xlsx");
    write_archive(
        "set.xlsx",
        {{"xl/workbook.xml",
          fmt::format(
              R"(<workbook xmlns:r="r"><sheets><sheet name="{}" r:id="a"/></sheets></workbook>)",
              sheet)},
         {"xl/_rels/workbook.xml.rels",
          R"(<Relationships><Relationship Id="a" Target="s.xml"/></Relationships>)"},
         {"xl/s.xml",
          R"(<worksheet><sheetData><row><c t="inlineStr"><is><t>Question</t></is></c></row>
         <row><c t="inlineStr"><is><t>When?</t></is></c></row></sheetData></worksheet>)"}});
    goldsmith({"import", "set.xlsx", "--holdout-share", "0"});
    EXPECT_EQ(rows().at(0).holdout, is_held) << sheet;
  }
  EXPECT_TRUE(
      imported("a.csv", "Question,Split\nWhen?,Test set", {"--holdout-share", "0"}).at(0).holdout);
  EXPECT_FALSE(imported("a.csv", "Question,Split\nWhen?,Training set", {"--holdout-share", "1"})
                   .at(0)
                   .holdout);
}

TEST_F(Import, SquadBringsItsPassages) {
  write(
      "s.json",
      R"({"version":"v2.0","data":[{"title":"Größe","paragraphs":[{"context":"Één is one. Two is two.","qas":[
    {"id":"a","question":"What is two?","answers":[{"text":"two","answer_start":19}]},
    {"id":"b","question":"Who counts sheep?","is_impossible":true,"answers":[]}]}]}]})");
  goldsmith({"import", "s.json"});
  EXPECT_EQ(row("a").evidence.at(0).quote, "Two is two.");
  EXPECT_EQ(row("b").expect, Expect::refuse);
  EXPECT_THAT(goldsmith({"verify"}), HasSubstr("2 spans: all is well"));
  EXPECT_THAT(goldsmith({"import", "s.json"}), HasSubstr("Nothing was committed"));
}

TEST_F(Import, BeirAndTrecKeepGradesAndSplits) {
  write("beir/corpus.jsonl", R"({"_id":"d 1","title":"T","text":"Text."})");
  write("beir/queries.jsonl",
        "{\"_id\":\"1\",\"text\":\"Alpha?\"}\n{\"_id\":2,\"text\":\"Bravo?\"}\n");
  write("beir/qrels/test.tsv", "query-id\tcorpus-id\tscore\n1\td 1\t2\n");
  write("beir/qrels/train.tsv", "query-id\tcorpus-id\tscore\n2\td 1\t1\n");
  goldsmith({"import", "beir"});
  EXPECT_THAT(row("1").evidence, ElementsAre(Evidence{.doc = "d 1", .grade = 2}));
  EXPECT_THAT(exported({"--holdout"}), ElementsAre("1"));
  write("qrels.txt", "7 0 x 1\n7 0 y 0\n");
  write("topics.tsv", "7\tCharlie, or Delta?\n");
  goldsmith({"import", "qrels.txt", "--queries", "topics.tsv", "--holdout-share", "0"});
  EXPECT_EQ(row("7").question, "Charlie, or Delta?");
  EXPECT_EQ(goldsmith({"export", "--format", "trec", "--search", "charlie"}), "7 0 x 1\n7 0 y 0\n");
}

TEST_F(Import, ABadRecordIsNamedByLineAndNothingIsCommitted) {
  import_lines(R"({"id":"a","question":"Alpha?","answer":"A."})");
  write("more.jsonl",
        "{\"question\":\"Bravo?\",\"answer\":\"B.\"}\n\n{\"question\": "
        "\n{\"id\":\"a\",\"question\":\"Charlie?\",\"answer\":\"C.\"}\n");
  const std::string said = failure({"import", "more.jsonl"});
  EXPECT_THAT(said, HasSubstr("more.jsonl: line 3: parse error"));
  EXPECT_THAT(said, HasSubstr("line 4: the id 'a' already belongs to another question"));
  write("more.csv",
        "question,answer,holdout\n\"Two\nlines?\",B.,no\n\nDelta?,D.,maybe\nEcho?,one,two,three\n");
  EXPECT_THAT(failure({"import", "more.csv"}), testing::AllOf(HasSubstr("line 5: holdout: 'maybe'"),
                                                              HasSubstr("line 6: it has 4 cells")));
  EXPECT_EQ(rows().size(), 1);
  goldsmith({"import", "more.jsonl", "--skip-bad"});
  EXPECT_THAT(questions_of(rows()), testing::UnorderedElementsAre("Alpha?", "Bravo?"));
}

TEST_F(Import, DuplicatesAreCountedAndAFlaggedOneMovesItsRow) {
  import_lines(R"({"id":"a","question":"Alpha one?","answer":"A."})");
  goldsmith({"edit", "a", "--set", "question=Something else?"});
  const ProcessResult result =
      import_lines(R"({"question":"ALPHA one","answer":"Other.","holdout":true}
{"id":"b","question":"Bravo?","answer":"B."}
{"question":"bravo","holdout":true})");
  EXPECT_THAT(result.out, HasSubstr("Skipped 2 duplicates"));
  EXPECT_THAT(result.err, HasSubstr("line 1 repeats row a with a different answer"));
  EXPECT_THAT(result.err, HasSubstr("row a has moved to the holdout"));
  EXPECT_TRUE(row("a").holdout && row("a").seen_by_tuning);
  EXPECT_TRUE(row("b").holdout && !row("b").seen_by_tuning);
}

TEST_F(Import, WholePassagesDoNotTieRowsTogether) {
  Words paragraphs;
  for (int i = 0; i < 40; ++i)
    paragraphs.push_back("Station " + std::to_string(i) + " lies on the coast road. " +
                         std::string(200, 'x') + ". It has a ferry.");
  write("docs/a.txt", join(paragraphs, "\n\n"));
  goldsmith({"generate", "docs", "--rows", "0"});
  std::string lines;
  for (std::size_t i = 0; i < 1000; ++i) {
    lines += Json{{"user_input", "What leaves at hour " + std::to_string(i) + "?"},
                  {"reference", "A ferry."},
                  {"reference_contexts",
                   {paragraphs[i % 40], paragraphs[(i + 1) % 40], paragraphs[(i + 7) % 40]}}}
                 .dump() +
             "\n";
  }
  write("in.jsonl", lines);
  const Json done = Json::parse(goldsmith({"import", "in.jsonl", "--json"}));
  EXPECT_EQ(done["quotes_anchored"], 3000);
  EXPECT_NEAR(done["holdout_rows"].get<double>(), 200, 50);
  EXPECT_EQ(exported().size() + done["holdout_rows"].get<std::size_t>(), 1000);
}

TEST_F(Import, QuotesAreAnchoredWhenTheirDocumentsCome) {
  import_lines(
      Json{{"id", "a"},
           {"question", kQuestion},
           {"evidence", {{{"doc", "warranty"}, {"start", 3}, {"end", 37}, {"quote", kQuote}}}}}
          .dump());
  EXPECT_THAT(run({"verify"}).err, HasSubstr("Could not check 1 imported span"));
  store_documents();
  EXPECT_THAT(row("a").evidence, ElementsAre(Evidence{"terms/warranty.md", Span{35, 69}, kQuote}));
  expect_sound();
}

}  // namespace
}  // namespace goldsmith
