#include <nlohmann/json.hpp>

#include "support/mock_model.h"

namespace goldsmith {
namespace {

class Trend : public WithMockModel {
 protected:
  // A trace an hour from 2027-01-01. From trace `from` to `to`, two in three have the fault.
  static void write_log(const Json& fault, int from, int to = 240) {
    std::string log;
    for (int i = 0; i < 240; ++i) {
      Json trace{{"timestamp", 1798761600 + (3600 * i)},
                 {"question", "How long does the kettle warranty last?"},
                 {"retrieved", {"The kettle warranty lasts two long years."}},
                 {"answer", "The kettle warranty lasts two years."},
                 {"config",
                  {{"index_version", "v1"},
                   {"prompt", i < 50 ? "p1" : "p2"},
                   {"model", i % 2 == 0 ? "a" : "b"}}}};
      if (i >= from && i < to) trace["config"].update(fault.value("config", Json::object()));
      if (i >= from && i < to && i % 3 != 2) trace.update(fault.value("trace", Json::object()));
      log += trace.dump() + "\n";
    }
    write("log.jsonl", log);
  }

  static Json shifts(Words options = {}) {
    options.insert(options.begin(), {"trend", "log.jsonl", "--json"});
    return Json::parse(failure(options, 1))["shifts"];
  }
};

TEST_F(Trend, SteadyTrafficRaisesNoAlarmAndPostsNothing) {
  write_log(Json::object(), 0);
  const std::string report = goldsmith({"trend", "log.jsonl", "--webhook", url_});
  EXPECT_THAT(report, testing::AllOf(HasSubstr("No slide in 240 traces"),
                                     HasSubstr("prompt p1 → p2"), Not(HasSubstr("model a"))));
  EXPECT_FALSE(fs::exists("requests.jsonl"));
}

TEST_F(Trend, ABadIndexIsRetrievalsSlideAloneAndItsRollbackAGain) {
  write_log(
      Json::parse(
          R"({"config":{"index_version":"v2"},"trace":{"retrieved":["Penguins huddle."],"answer":"I don't know."}})"),
      120, 180);
  Json found = shifts();
  ASSERT_EQ(found.size(), 2U) << found;
  EXPECT_EQ(found[0]["stage"], "retrieval");
  EXPECT_EQ(
      found[0]["causes"],
      Json::parse(
          R"([{"time":"2027-01-06T00:00:00Z","setting":"index_version","from":"v1","to":"v2"}])"));
  EXPECT_EQ(found[1]["slide"], false);
  EXPECT_EQ(found[1]["causes"][0]["to"], "v1");
}

TEST_F(Trend, NamesAnEventOrSaysThatNothingCoincides) {
  write_log(Json::parse(R"({"trace":{"answer":"The kettle warranty lasts nine years."}})"), 132);
  EXPECT_THAT(failure({"trend", "log.jsonl"}, 1),
              testing::ContainsRegex("Slide in generation: faithfulness.*No recorded change"));
  write("events.csv", "Date;Event\n02.01.2027;Logo\n06.01.2027;<!channel> <b>cache</b>\n");
  EXPECT_EQ(shifts({"--events", "events.csv", "--html", "trend.html"})[0]["causes"][0]["event"],
            "<!channel> <b>cache</b>");
  EXPECT_THAT(read_file("trend.html"),
              testing::AllOf(HasSubstr("<polyline"), Not(HasSubstr("<b>"))));
}

TEST_F(Trend, TheAlertHoldsNoUserTextAndNoMarkup) {
  write_log(
      Json::parse(
          R"({"config":{"index_version":"<!here> ana@example.org"},"trace":{"error":"kettle exploded"}})"),
      120);
  script(R"([{"body":"ok"}])");
  shifts({"--webhook", url_ + "/hook"});
  const std::string text = requests().at(0)["body"]["text"];
  EXPECT_THAT(text, HasSubstr("index_version v1 → &lt;!here&gt; [EMAIL]"));
  EXPECT_THAT(text, Not(HasSubstr("kettle")));
  EXPECT_THAT(failure({"trend", "log.jsonl", "--webhook", url_ + "/secret"}, 3),
              testing::AllOf(HasSubstr("status 404"), Not(HasSubstr("secret"))));
}

TEST_F(Trend, CourtesyIsNoSlideAndANewSettingIsAChange) {
  write_log(
      Json::parse(
          R"({"config":{"reranker":"on"},"trace":{"answer":"Great question! The kettle warranty lasts two years. Let me know if you need anything else."}})"),
      120);
  EXPECT_THAT(goldsmith({"trend", "log.jsonl"}), HasSubstr("reranker (not set) → on"));
}

TEST_F(Trend, NeedsTimes) {
  write("log.jsonl", R"({"question":"Why?"})");
  EXPECT_THAT(failure({"trend", "log.jsonl"}),
              HasSubstr("at least 20 traces with a question and a time"));
}

TEST_F(Trend, NamesThePlantedCauseInSimulations) {
  const ProcessResult result = run_process({"env", "GOLDSMITH=" + binary(), "python3", "-B",
                                            source_folder() / "bench/trend.py", "--runs", "12"});
  EXPECT_THAT(result.out,
              testing::AllOf(testing::ContainsRegex("Named the planted cause: 1[12] of 12"),
                             HasSubstr("Alarms without a cause: 0 of 12")))
      << result.err;
}

}  // namespace
}  // namespace goldsmith
