#include "schema/json.h"

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "schema/settings.h"
#include "support/workspace.h"

namespace goldsmith {
namespace {

Row row_with_every_field() {
  return {.id = "a1",
          .kind = Kind::contradictory,
          .question = "Wie lange?",
          .history = {{"user", "Hallo"}},
          .expect = Expect::flag_conflict,
          .answer = "30 \"Tage\"\n",
          .evidence = {{"a.md", Span{1, 4}, "abc", 2, true}},
          .assertions = {{Demand::not_contains, "\x01\\"}},
          .also_answered_by = {{.doc = "b.md"}},
          .distractors = {{.quote = "q"}},
          .planted = Planted{"x y", "y"},
          .topic = "returns",
          .language = "de",
          .tags = {"t"},
          .holdout = true,
          .seen_by_tuning = true,
          .must_pass = true,
          .status = Status::approved,
          .note = "n",
          .suggestions = {{.doc = "c.md"}},
          .failed_answer = "x",
          .reviewer = "r",
          .parent = "p",
          .checks = {"spans"},
          .overlap = 0.5,
          .search_rank = 3,
          .metadata = R"({"z":[1,{"a":null}],"b":2})",
          .fingerprint = "f",
          .provenance = {Source::generated,
                         "run",
                         "pattern",
                         2,
                         {{"t", "2026-07-20T13:31:26Z", "error", "retrieval", {{"model", "m"}}}}}};
}

std::string complaint_about(std::string_view file) {
  try {
    parse_rows_file("rows/x.json", file);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

TEST(RowJson, RoundTripsEveryField) {
  const std::vector<Row> rows{row_with_every_field(), {.id = "b", .question = "Bare?"}};
  EXPECT_EQ(parse_rows_file("x", to_rows_file(rows)), rows);
  EXPECT_EQ(parse_row(to_json_line(rows[0])), rows[0]);
  EXPECT_EQ(to_rows_file(rows), Json(rows).dump(2) + "\n");
  EXPECT_THAT(parse_rows_file("x", to_rows_file({})), IsEmpty());
}

TEST(RowJson, PublishedSchemaNamesTheSameFieldsAndValues) {
  const Json schema =
      Json::parse(read_file(source_folder() / "schema/row.schema.json"))["properties"];
  const Json row(row_with_every_field());
  EXPECT_EQ(schema.size(), row.size());
  for (const auto& field : row.items()) EXPECT_TRUE(schema.contains(field.key())) << field.key();
  EXPECT_EQ(schema["kind"]["enum"], Json(kNames<Kind>));
  EXPECT_EQ(schema["status"]["enum"], Json(kNames<Status>));
  EXPECT_EQ(schema["expect"]["enum"], Json(kNames<Expect>));
}

TEST(RowJson, ErrorsNameTheFileThePlaceAndTheCause) {
  EXPECT_THAT(complaint_about("[\n{},\n<<<<<<< HEAD"),
              HasSubstr("rows/x.json: line 3 has git's conflict markers"));
  EXPECT_THAT(complaint_about("[\n{},\n{,"), HasSubstr("rows/x.json: parse error at line 3"));
  EXPECT_THAT(complaint_about(R"([{}, {"holdot": true}])"),
              HasSubstr("item 2: unknown field 'holdot'"));
  EXPECT_THAT(complaint_about(R"([{"kind": "fact"}])"),
              HasSubstr("kind: 'fact' is not one of: factual"));
  EXPECT_THAT(complaint_about(R"([{"holdout": "yes"}])"),
              HasSubstr("holdout: type must be boolean"));
  EXPECT_THAT(complaint_about(R"([{"evidence": [{"start": -1, "end": 2}]}])"),
              HasSubstr("start: expected a whole"));
  EXPECT_THAT(complaint_about("{}"), HasSubstr("one JSON array"));
  EXPECT_THAT(complaint_about("[{\"metadata\":" + std::string(100000, '[')),
              HasSubstr("nested deeper"));
}

TEST(RowValidation, CatchesRowsThatContradictThemselves) {
  EXPECT_THAT(problems_of(row_with_every_field()), IsEmpty());
  Row row = row_with_every_field();
  row.expect = Expect::refuse;
  row.evidence[0].doc = "../secret";
  EXPECT_THAT(problems_of(row),
              ElementsAre(HasSubstr("goes with expect flag_conflict"),
                          HasSubstr("cannot have evidence"), HasSubstr("not a path below")));
}

TEST(DocumentIds, StayBelowTheCorpusFolder) {
  for (const char* id : {"a.md", "Über uns/2024 plan.pdf", ".github/x.md"})
    EXPECT_TRUE(is_valid_doc_id(id)) << id;
  for (const char* id : {"", "/etc/passwd", "a/../b", "a//b", ".GIT/config", "a\\b", "a\nb"}) {
    EXPECT_FALSE(is_valid_doc_id(id)) << id;
  }
}

TEST(Settings, RoundTripAndRefuseWhatTheyCannotHonour) {
  EXPECT_EQ(parse_settings(to_toml({0.35})).holdout_share, 0.35);
  EXPECT_EQ(parse_settings("format = 1\nholdout_share = 1").holdout_share, 1);
  EXPECT_THROW(parse_settings("format = 2"), InputError);
  EXPECT_THROW(parse_settings("format = 1\nholdout_share = 20"), InputError);
}

}  // namespace
}  // namespace goldsmith
