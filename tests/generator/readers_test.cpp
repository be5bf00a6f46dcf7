#include "generator/read/readers.h"

#include <fmt/core.h>

#include "generator/corpus/outline.h"
#include "generator/read/folders.h"
#include "support/archive.h"
#include "support/workspace.h"

namespace goldsmith::generator {
namespace {

class Readers : public Workspace {
 protected:
  static Reading read(const ReaderSettings& settings = {}) {
    Reporter silent;
    return read_folders({"docs"}, settings, silent);
  }

  // The stored text, or the cause for which the file was skipped.
  static std::string text_of(const std::string& name, std::string_view content) {
    fs::remove_all("docs");
    write("docs/" + name, content);
    const Reading reading = read();
    return reading.documents.empty() ? "skipped: " + reading.skipped.at(0).cause
                                     : reading.documents[0].text;
  }

  static Words ids(const Reading& reading) {
    Words found;
    for (const Document& document : reading.documents) found.push_back(document.info.id);
    return found;
  }
};

TEST_F(Readers, MarkdownKeepsStructureAndDropsMarkup) {
  EXPECT_EQ(text_of("a.md",
                    "---\ntitle: \"Returns\"\ntags: [a]\n---\n# Returns\n\nSee "
                    "**the**\n[policy](x.md) ![logo](l.png)and `ls`.\n\n"
                    "3. one\n   - deep\n4. two\n\n| A | B |\n|-|-|\n| 1 | x \\| y |\n\n```sh\n# "
                    "not a heading\n```\n"),
            "# Returns\n\nSee the policy and `ls`.\n\n3. one\n  - deep\n4. two\n\n"
            "| A | B |\n|---|\n| 1 | x \\| y |\n\n```\n# not a heading\n```\n");
}

TEST_F(Readers, TemplateTagsLeaveProseButStayInCode) {
  EXPECT_EQ(
      text_of(
          "a.mdx",
          "import Tabs from '@theme/Tabs';\n\n<Tabs />\n\n:::note\nRead [this]({% page \"/a b/\" "
          "%})"
          "{% comment %}secret{% endcomment %}.\n:::\n\nUse `{{ .Values }}` on {{ site.name }}.\n"),
      "Read this.\n\nUse `{{ .Values }}` on […].\n");
}

TEST_F(Readers, HtmlLosesNavigationAndFooters) {
  EXPECT_EQ(text_of("a.html",
                    "<title>Fees</title><nav>Home</nav><div class='breadcrumbs'>Up</div><ul><li><a "
                    "href=a>Menu</a></ul>"
                    "<h2>Cards<a class=headerlink href=#>¶</a></h2><p>A &amp; "
                    "<code>b</code><script>x()</script>"
                    "<dl><dt>APR<dd><p>The yearly "
                    "rate.</dl><table><tr><th>Card<th>Fee<tr><td>Gold<td rowspan=2>$5"
                    "<tr><td>Blue</table><footer>© Us</footer>"),
            "# Fees\n\n## Cards\n\nA & `b`\n\nAPR\n: The yearly rate.\n\n"
            "| Card | Fee |\n|---|\n| Gold | $5 |\n| Blue | $5 |\n");
}

TEST_F(Readers, MarkupThatCarriesMeaningIsKept) {
  EXPECT_EQ(text_of("a.md", "Holds 10<sup>6</sup> <b>of</b> List<String> for <your-token>."),
            "Holds 10^6 of List<String> for <your-token>.\n");
  EXPECT_EQ(text_of("a.html",
                    "<h3><button>Why?</button></h3><div class=menu>Soup is "
                    "10<sup>3</sup>.</div><ol start=4><li>Go</ol>"),
            "### Why?\n\nSoup is 10^3.\n\n4. Go\n");
  EXPECT_EQ(
      text_of("a.rst",
              ".. csv-table::\n   :header: \"A\", \"B\"\n\n   \"x\", \"y\"\n\n.. [1] A note.\n"),
      "| A | B |\n|---|\n| x | y |\n\nA note.\n");
  EXPECT_EQ(text_of("a.jsonl", R"({"text":"One.","source":"m","page":0,"start_index":9}
{"text":"Two.","source":"m","page":1,"start_index":0})"),
            "One.\n\nTwo.\n");
}

TEST_F(Readers, WikiExportsKeepOnlyThePage) {
  EXPECT_EQ(
      text_of("a.html",
              "<div id=main-header><h1 id=title-heading>On call</h1></div><div "
              "class=page-metadata>Created by"
              "</div><div id=main-content><p>Page us.</p></div><div id=footer>Generated</div>"),
      "# On call\n\nPage us.\n");
  EXPECT_EQ(text_of("a.htm",
                    "<meta charset=windows-1252><h1>Caf\xE9</h1><div id=mw-content-text><p>Open."
                    "<sup class=reference>[1]</sup></p><div class=navbox>More</div></div>"),
            "# Café\n\nOpen.\n");
}

TEST_F(Readers, HtmlPastTheNestingLimitIsRefusedRatherThanCut) {
  std::string deep = "<p>Start</p>";
  for (int i = 0; i < 5000; ++i) deep += "<div>";
  EXPECT_THAT(text_of("a.html", deep + "End"), HasSubstr("nests too deeply"));
}

TEST_F(Readers, RestructuredText) {
  EXPECT_EQ(
      text_of("a.rst",
              "=====\nGuide\n=====\n\n:Author: Us\n\n.. _top:\n\nUsage\n-----\n\nCall "
              ":func:`~a.run` on ``x``, see\n"
              "`the site <https://a.test>`_::\n\n   run(x)\n\n.. note:: Be *quick*.\n\n#. One\n#. "
              "Two\n\n"
              "term\n   Its meaning.\n\n=== ===\nA   B\n=== ===\n1   2\n=== ===\n\n"
              "+---+---+\n| C | D |\n+===+===+\n| 3 | 4 |\n|   | 5 |\n+---+---+\n"),
      "# Guide\n\n## Usage\n\nCall `run` on `x`, see the site:\n\n```\nrun(x)\n```\n\nBe "
      "quick.\n\n1. One\n2. Two\n\n"
      "term\n: Its meaning.\n\n| A | B |\n|---|\n| 1 | 2 |\n\n| C | D |\n|---|\n| 3 | 4 5 |\n");
}

TEST_F(Readers, PlainTextIsUnwrapped) {
  EXPECT_EQ(text_of("a.txt",
                    "Returns\r\n\r\nItems can be returned to any of our shops in\r\nEurope within "
                    "30 days.\r\n\r\n* one\r\n* two\r\n"),
            "# Returns\n\nItems can be returned to any of our shops in Europe within 30 days.\n\n- "
            "one\n- two\n");
  EXPECT_EQ(text_of("a.txt", "Only one line"), "Only one line\n");
}

TEST_F(Readers, CsvReadsTheSameHoweverItWasSaved) {
  const std::string table = "| Plan | Price |\n|---|\n| Pro, yearly | 9 |\n| Basic | 5 |\n";
  for (const char* saved : {"Plan,Price\n\"Pro, yearly\",9\nBasic,5",
                            "\xEF\xBB\xBFPlan;Price\r\nPro, yearly;9\r\n;\r\nBasic;5\r\n",
                            "sep=|\nPlan|Price\nPro, yearly|9\nBasic|5\n",
                            "\tPlan\tPrice\t\r\tPro, yearly\t9\r\r\tBasic\t5"}) {
    EXPECT_EQ(text_of("a.CSV", saved), table) << saved;
  }
  EXPECT_EQ(text_of("a.csv", "Prices,\n\nPlan,Price\n\"Pro, yearly\",9\nBasic,5"),
            "Prices\n\n" + table);
  EXPECT_EQ(text_of("a.csv", "Question,Answer\nWhy?,Because.\n"), "## Why?\n\nBecause.\n");
  EXPECT_THAT(text_of("a.csv", "a,b\n\"open,1\nc,2\n"), HasSubstr("line 2 is never closed"));
}

TEST_F(Readers, JsonLinesOfChunksAreJoinedIntoTheirDocuments) {
  write(
      "docs/c.jsonl",
      R"({"id":"c2","page_content":"within thirty days of delivery.","metadata":{"source":"/kb/returns.md","start_index":9}}
{"id":"c1","page_content":"Return it within thirty days","metadata":{"source":"/kb/returns.md","start_index":0}},

{broken
{"_id":"../faq","Title":"FAQ","Text":"Ask us."})");
  const Reading reading = read();
  ASSERT_THAT(ids(reading), ElementsAre("faq", "kb/returns.md"));
  EXPECT_EQ(reading.documents[0].text, "# FAQ\n\nAsk us.\n");
  EXPECT_EQ(reading.documents[1].text, "Return it within thirty days of delivery.\n");
  EXPECT_THAT(reading.documents[1].info.aliases, ElementsAre("/kb/returns.md", "c2", "c1"));
  EXPECT_THAT(reading.skipped.at(0).cause, HasSubstr("line 4"));
}

TEST_F(Readers, Docx) {
  const auto paragraph = [](std::string_view properties, std::string_view text) {
    return fmt::format(
        "<w:p><w:pPr>{}</w:pPr><w:r><w:t>{}</w:t></w:r><w:del><w:r><w:t>old</w:t></w:r></w:del></"
        "w:p>",
        properties, text);
  };
  const auto row = [&](const char* a, const char* b, const char* c) {
    return fmt::format("<w:tr><w:tc>{}</w:tc><w:tc>{}</w:tc><w:tc>{}</w:tc></w:tr>",
                       paragraph("", a), paragraph("", b), paragraph("", c));
  };
  const Files parts{
      {"word/styles.xml",
       "<w:styles xmlns:w='w'><w:style w:styleId='U1'><w:name w:val='heading "
       "1'/></w:style></w:styles>"},
      {"word/document.xml",
       "<w:document xmlns:w='w'><w:body>" + paragraph("<w:pStyle w:val='U1'/>", "Urlaub") +
           paragraph("<w:numPr><w:numId w:val='1'/></w:numPr>", "Punkt") + "<w:tbl>" +
           row("A", "B", "C") + row("1", "2", "3") + "</w:tbl></w:body></w:document>"}};
  write_archive("made.zip", parts);
  EXPECT_EQ(text_of("a.docx", read_file("made.zip")),
            "## Urlaub\n\n- Punkt\n\n| A | B | C |\n|---|\n| 1 | 2 | 3 |\n");
}

// Poppler rebuilds the cross-reference table that this leaves out.
std::string pdf_of(const Words& pages, std::string_view trailer = "") {
  std::string kids;
  std::string objects;
  for (std::size_t i = 0; i < pages.size(); ++i) {
    kids += fmt::format("{} 0 R ", 10 + (2 * i));
    objects += fmt::format(
        "{} 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {} 0 "
        "R/Resources<</Font<</F 3 0 R>>>>>>endobj\n"
        "{} 0 obj<</Length {}>>stream\n{}\nendstream endobj\n",
        10 + (2 * i), 11 + (2 * i), 11 + (2 * i), pages[i].size(), pages[i]);
  }
  return fmt::format(
      "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[{}]/Count "
      "{}>>endobj\n"
      "3 0 obj<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>endobj\n{}trailer\n<</Root 1 0 "
      "R{}>>\n%%EOF\n",
      kids, pages.size(), objects, trailer);
}

std::string line_at(int x, int y, std::string_view text, int size = 10) {
  return fmt::format("BT /F {} Tf {} {} Td ({}) Tj ET\n", size, x, y, text);
}

TEST_F(Readers, PdfLosesRunningHeadersAndMendsColumnsAndWords) {
  const std::string pdf = pdf_of({
      line_at(72, 760, "Staff manual, page 1") + line_at(72, 660, "Travel", 18) +
          line_at(72, 600, "Staff who travel for work are re-") +
          line_at(330, 600, "once their manager has agreed to") +
          line_at(72, 588, "imbursed for meals and for hotels") +
          line_at(330, 588, "the trip, and they are paid at the"),
      line_at(72, 760, "Staff manual, page 2") + line_at(72, 660, "end of the month.") +
          line_at(300, 40, "2"),
  });
  EXPECT_EQ(text_of("a.pdf", pdf),
            "# Travel\n\nStaff who travel for work are reimbursed for meals and for hotels once "
            "their manager has "
            "agreed to the trip, and they are paid at the end of the month.\n");
}

TEST_F(Readers, UnreadableFilesAreNamedWithTheirCause) {
  const std::string key(64, 'a');
  EXPECT_THAT(text_of("a.md", ""), HasSubstr("empty"));
  EXPECT_THAT(text_of("a.md", " \n\n"), HasSubstr("no text"));
  EXPECT_THAT(text_of("a.txt", std::string_view("\x89PNG\0\0", 6)), HasSubstr("binary"));
  EXPECT_THAT(text_of("a.txt", "caf\xE9 au lait"), HasSubstr("--encoding"));
  EXPECT_THAT(text_of("a.pdf", "not a pdf"), HasSubstr("broken PDF"));
  EXPECT_THAT(text_of("a.pdf", pdf_of({"0 0 9 9 re f"})), HasSubstr("scanned"));
  EXPECT_THAT(
      text_of(
          "a.pdf",
          pdf_of({""},
                 fmt::format("/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{0}>/U<{0}>>>",
                             key))),
      HasSubstr("encrypted"));
  EXPECT_THAT(text_of("a.docx", "PK broken"), HasSubstr("broken DOCX"));
  EXPECT_THAT(text_of("a.docx", "\xD0\xCF\x11\xE0 compound"), HasSubstr("encrypted"));
  EXPECT_THAT(text_of("a.png", "x"), HasSubstr("no reader"));
}

TEST_F(Readers, FoldersHonourGlobsAndStayInsideThemselves) {
  for (const char* name : {"a.md", "b.txt", "sub/c.md", "sub/old/d.md", ".hidden/e.md",
                           "set/goldsmith.toml", "set/f.md"}) {
    write(fs::path("docs") / name, "Text.");
  }
  write("secret.md", "Secret.");
  fs::create_symlink("../secret.md", "docs/link.md");
  fs::create_directory_symlink(".", "docs/loop");
  EXPECT_THAT(ids(read()), ElementsAre("a.md", "b.txt", "sub/c.md", "sub/old/d.md"));
  EXPECT_THAT(read().skipped.at(0).cause, HasSubstr("leads out"));
  EXPECT_THAT(ids(read({.include = {"*.md"}, .exclude = {"old"}})),
              ElementsAre("a.md", "sub/c.md"));
  EXPECT_THAT(ids(read({.include = {"sub/**/*.md"}, .prefix = "wiki/"})),
              ElementsAre("wiki/sub/c.md", "wiki/sub/old/d.md"));
}

TEST(Outline, ReadsBackParagraphsThatLookLikeMarkup) {
  const Words tricky{"# of seats", "- 5 degrees", "| a |", "```", ": smile", "1984. A year"};
  TextWriter out;
  for (const std::string& text : tricky) out.paragraph(text);
  out.code("```\n# inner\n```");
  const std::string text = std::move(out).finish();
  const std::vector<Block> blocks = parse_outline(text);
  ASSERT_EQ(blocks.size(), tricky.size() + 1);
  for (std::size_t i = 0; i < tricky.size(); ++i) {
    EXPECT_EQ(blocks[i].kind, BlockKind::paragraph);
    EXPECT_EQ(blocks[i].text, tricky[i]);
  }
  EXPECT_EQ(blocks.back().text, "```\n# inner\n```");
}

}  // namespace
}  // namespace goldsmith::generator
