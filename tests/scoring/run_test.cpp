#include <nlohmann/json.hpp>

#include "support/mock_model.h"

namespace goldsmith {
namespace {

std::string example_application(const std::string& fault = "") {
  return "python3 '" + (source_folder() / "examples/rag_app.py").string() + "' '" + examples() +
         "'" + (fault.empty() ? "" : " --break " + fault);
}

class Running : public WithMockModel {
 protected:
  static void import_three() {
    import_lines(R"({"id":"a","question":"Alpha?","answer":"Secret A.","history":["Hi"]}
{"id":"b","question":"Bravo?","answer":"Secret B."}
{"id":"c","question":"Charlie?","answer":"Secret C."})");
  }

  static std::map<std::string, Json> scores_of(const std::string& fault, Words options = {}) {
    options.insert(options.begin(),
                   {"run", "--concurrency", "1", "--command", example_application(fault)});
    goldsmith(options);
    const Json scores = Json::parse(goldsmith({"score", "results.jsonl", "--json"}));
    std::map<std::string, Json> by_key;
    for (const Json& row : scores["rows"])
      by_key[row.value("id", "") + row.value("fixture", "")] = row;
    return by_key;
  }
};

TEST_F(Running, EachFaultOfTheExampleIsBlamedOnItsOwnStage) {
  goldsmith({"generate", examples(), "--rows", "60", "--holdout-share", "0"});
  const auto healthy = scores_of("");
  for (const auto& [fault, stage] : {std::pair{"retriever", "retrieval"},
                                     {"ranking", "ranking"},
                                     {"context", "assembly"},
                                     {"answers", "generation"},
                                     {"numbers", "generation"}}) {
    std::size_t broken = 0;
    for (const auto& [id, score] : scores_of(fault, {"--diagnose"})) {
      if (healthy.at(id)["blame"] != "none" || score["blame"] == "none" || row(id).evidence.empty())
        continue;
      ++broken;
      EXPECT_EQ(score["blame"], stage) << fault << score;
      EXPECT_EQ(score.value("replay", stage), stage) << fault << score;
    }
    EXPECT_GT(broken, 8) << fault;
  }
}

TEST_F(Running, APlantedRowCountsOnlyWithFixtures) {
  goldsmith({"generate", examples(), "--rows", "30", "--holdout-share", "0"});
  const std::string planted = exported({"--where", "json ->> 'planted' IS NOT NULL"}).at(0);
  EXPECT_FALSE(scores_of("").contains(planted));
  EXPECT_THAT(goldsmith({"score", "results.jsonl"}), HasSubstr("Not applicable"));
  const Json score = scores_of("", {"--fixtures"}).at(planted + "contradictory");
  EXPECT_EQ(score["generation"]["conflict_flagged"], 0);
  EXPECT_EQ(score["retrieval"], Json::object());
}

TEST_F(Running, ACommandGetsNoLabelsAndMayCrashOrHang) {
  import_three();
  write("app.sh", R"(while read -r line; do echo "$line" >> seen; echo starting
  case $line in *Alpha*) [ -e mended ] || exit 4;; *Bravo*) [ -e mended ] || sleep 30;; esac
  echo '{"answer": "Fine."}'; done)");
  Words command{"run", "--command", "sh app.sh", "--concurrency", "1", "--timeout", "1"};
  goldsmith(command);
  EXPECT_EQ(read_file("results.jsonl"),
            R"({"id":"a","error":"it exited with code 4 before it replied"}
{"id":"b","error":"no reply within 1 seconds"}
{"id":"c","answer":"Fine."}
)");
  EXPECT_THAT(read_file("seen"),
              testing::AllOf(HasSubstr(R"("history":[{"role":"user","content":"Hi"}])"),
                             Not(HasSubstr("Secret"))));
  write("mended", "");
  fs::remove("seen");
  command.emplace_back("--resume");
  goldsmith(command);
  EXPECT_THAT(read_file("seen") + read_file("results.jsonl"),
              Not(testing::AnyOf(HasSubstr("Charlie"), HasSubstr("error"))));
  EXPECT_THAT(failure({"run", "--command", "exit 9"}, 3), HasSubstr("code 9"));
}

TEST_F(Running, AKilledRunGoesOnWhereItStopped) {
  import_three();
  write("app.sh", R"(while read -r line; do echo "$line" >> seen
  case $line in *Charlie*) [ -e killed ] || { touch killed; until grep -q Bravo results.jsonl.partial; do sleep 0.05; done; kill -9 "$1"; exit; };; esac
  case $line in *Bravo*) echo '{"answer": "Bravo."}';; *) echo '{"answer": "Fine."}';; esac; done)");
  const Words command{"run", "--command", "sh app.sh $PPID", "--concurrency", "1"};
  failure(command, 137);
  EXPECT_FALSE(fs::exists("results.jsonl"));
  fs::remove("seen");
  EXPECT_THAT(run(command).err, HasSubstr("Kept 2 results"));
  EXPECT_EQ(split(trim(read_file("seen")), '\n').size(), 1);
  EXPECT_FALSE(fs::exists("results.jsonl.partial"));
}

TEST_F(Running, FieldsOfAnHttpApplicationCanBeMapped) {
  import_three();
  script(
      R"([{"status": 429, "say": "", "headers": {"Retry-After": "0"}}, {"when": "Bravo", "status": 500, "say": ""},
    {"always": true, "say": "", "body": {"out": [{"text": "Fine."}], "hits": [{"snippet": "S", "meta": {"f": "a.md"}}]}}])");
  goldsmith({"run",
             "--url",
             url_ + "/ask",
             "--concurrency",
             "1",
             "--header",
             "X-Key: k",
             "--body",
             R"({"stream": false})",
             "--map",
             "question=messages.0.content",
             "--map",
             "id=",
             "--map",
             "answer=out.0.text",
             "--map",
             "retrieved=hits",
             "--map",
             "retrieved.text=snippet",
             "--map",
             "retrieved.doc=meta.f"});
  EXPECT_EQ(requests().at(1)["body"],
            Json::parse(R"({"stream": false, "messages": [{"content": "Bravo?"}]})"));
  EXPECT_EQ(requests().at(1)["headers"]["X-Key"], "k");
  EXPECT_THAT(
      read_file("results.jsonl"),
      testing::AllOf(
          testing::StartsWith(
              R"({"id":"a","retrieved":[{"snippet":"S","meta":{"f":"a.md"},"text":"S","doc":"a.md"}],"answer":"Fine."})"),
          HasSubstr(R"({"id":"b","error":"HTTP 500"})")));
}

}  // namespace
}  // namespace goldsmith
