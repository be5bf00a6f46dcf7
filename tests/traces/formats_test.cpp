#include <nlohmann/json.hpp>

#include "support/mock_model.h"

namespace goldsmith {
namespace {

constexpr const char* kQuestion = "How long is the kettle warranty?";
constexpr const char* kPassage = "Kettles are covered for two years.";
constexpr const char* kAnswer = "It lasts two years.";
constexpr const char* kTrace = "000102030405060708090a0b0c0d0e0f";

// Fills in $Q, $P and $A.
std::string filled(std::string_view text) {
  return replace_all(replace_all(replace_all(text, "$Q", kQuestion), "$P", kPassage), "$A",
                     kAnswer);
}

Json attributes(const Json& map) {
  Json list = Json::array();
  for (const auto& [key, value] : map.items())
    list.push_back(
        {{"key", key}, {"value", {{value.is_string() ? "stringValue" : "doubleValue", value}}}});
  return list;
}

// Span 1 is the root, and each starts a second after the one before.
Json span(int number, int parent, const Json& map, const Json& more = Json::object()) {
  Json json{{"traceId", kTrace},
            {"spanId", fmt::format("{:016x}", number)},
            {"parentSpanId", parent == 0 ? "" : fmt::format("{:016x}", parent)},
            {"startTimeUnixNano", fmt::format("{}000000000", 1800000000 + number)},
            {"attributes", attributes(map)}};
  json.update(more);
  return json;
}

std::string batch(const std::vector<Json>& spans) {
  return filled(Json{{"resourceSpans", {{{"scopeSpans", {{{"spans", spans}}}}}}}}.dump()) + "\n";
}

std::vector<Json> open_inference() {
  return {span(1, 0,
               {{"input.value", "$Q"},
                {"output.value", "$A"},
                {"metadata", R"({"index_version":"v7"})"}}),
          span(2, 1,
               {{"openinference.span.kind", "RETRIEVER"},
                {"input.value", "kettle warranty"},
                {"retrieval.documents.0.document.content", "$P"},
                {"retrieval.documents.0.document.metadata", R"({"source":"warranty.md"})"}}),
          span(3, 1,
               {{"openinference.span.kind", "LLM"},
                {"llm.model_name", "small"},
                {"llm.input_messages.0.message.role", "user"},
                {"llm.input_messages.0.message.content", "$P\n\nQuestion: $Q\nAnswer:"},
                {"llm.output_messages.0.message.content", "$A"}})};
}

class TraceFormats : public WithMockModel {
 protected:
  static Json inspect(Words arguments) {
    arguments.insert(arguments.begin(), {"promote", "--inspect", "--json"});
    return Json::parse(goldsmith(arguments));
  }

  static Json expect_kettle(const Words& arguments) {
    const Json all = inspect(arguments);
    EXPECT_EQ(all.size(), 1U) << all;
    Json trace = all.at(0);
    EXPECT_EQ(trace["question"], kQuestion);
    EXPECT_EQ(trace["answer"], kAnswer);
    EXPECT_EQ(trace["retrieved"].size(), 1U) << trace;
    EXPECT_EQ(trace["retrieved"][0]["text"], kPassage);
    return trace;
  }

  static Json expect_kettle_in(std::string_view content) {
    write("traces", filled(content));
    return expect_kettle({"traces"});
  }

  ProcessResult pull() const {
    return run_process({"env", "LANGFUSE_PUBLIC_KEY=pk", "LANGFUSE_SECRET_KEY=sk",
                        "LANGFUSE_BASE_URL=" + url_, binary(), "promote", "--from", "langfuse",
                        "--since", "2027-01-01", "--json"});
  }
};

TEST_F(TraceFormats, OpenInferenceGivesEveryPart) {
  Json trace = expect_kettle_in(batch(open_inference()));
  EXPECT_EQ(trace["id"], kTrace);
  EXPECT_EQ(trace["timestamp"], "2027-01-15T08:00:01Z");
  EXPECT_EQ(trace["retrieved"][0]["doc"], "warranty.md");
  EXPECT_EQ(trace["context"][0], kPassage);
  EXPECT_EQ(trace["config"], Json::parse(R"({"index_version":"v7","model":"small"})"));
}

TEST_F(TraceFormats, SpansMayBeShuffledRepeatedSplitZippedAndCut) {
  const std::vector<Json> spans = open_inference();
  write("whole.json", batch(spans));
  write("a.jsonl",
        batch({spans[2]}) + "\n" + batch({spans[1], spans[1]}) + batch(spans).substr(0, 200));
  write("b.jsonl",
        replace_all(batch({spans[0]}) + batch({spans[2]}), kTrace, "AAECAwQFBgcICQoLDA0ODw=="));
  run_process({"gzip", "b.jsonl"});
  EXPECT_EQ(inspect({"a.jsonl", "b.jsonl.gz"}), inspect({"whole.json"}));
  const ProcessResult piped = run_process(
      {"sh", "-c", R"(cat b.jsonl.gz | "$0" promote --inspect --json - a.jsonl)", binary()});
  EXPECT_EQ(Json::parse(piped.out), inspect({"whole.json"}));
  EXPECT_THAT(piped.err, HasSubstr("a.jsonl: line 4"));
}

TEST_F(TraceFormats, WithoutARootTheQuestionComesFromTheRetrieverOrThePrompt) {
  const std::vector<Json> spans = open_inference();
  write("model.json", batch({spans[2]}));
  Json trace = inspect({"model.json"})[0];
  EXPECT_EQ(trace["question"], kQuestion);
  EXPECT_FALSE(trace.contains("retrieved"));
  write("both.json", batch({spans[2], spans[1]}));
  EXPECT_EQ(inspect({"both.json"})[0]["question"], "kettle warranty");
}

TEST_F(TraceFormats, DocumentsKeepTheirNumericOrder) {
  Json many{{"openinference.span.kind", "RETRIEVER"}, {"input.value", "$Q"}};
  for (int i = 11; i >= 0; --i)
    many[fmt::format("retrieval.documents.{}.document.id", i)] = fmt::format("d{}", i);
  write("t.json", batch({span(1, 0, many)}));
  Json retrieved = inspect({"t.json"})[0]["retrieved"];
  EXPECT_EQ(retrieved[2]["doc"], "d2");
  EXPECT_EQ(retrieved[10]["doc"], "d10");
}

TEST_F(TraceFormats, GenAiWithAFollowUpAndAnEvaluation) {
  const auto message = [](const char* role, const char* text) {
    return Json{{"role", role}, {"parts", {{{"type", "text"}, {"content", text}}}}};
  };
  const Json evaluation{{"name", "gen_ai.evaluation.result"},
                        {"attributes", attributes({{"gen_ai.evaluation.name", "helpfulness"},
                                                   {"gen_ai.evaluation.score.value", 0.25}})}};
  Json trace = expect_kettle_in(batch(
      {span(2, 1,
            {{"gen_ai.operation.name", "retrieval"},
             {"gen_ai.retrieval.query.text", "$Q"},
             {"gen_ai.retrieval.documents", R"([{"id":"w","score":1,"content":"$P"}])"}}),
       span(3, 1,
            {{"gen_ai.operation.name", "chat"},
             {"gen_ai.input.messages", Json{message("user", "I have a kettle."),
                                            message("assistant", "Good."), message("user", "$Q")}
                                           .dump()},
             {"gen_ai.output.messages", Json::array({message("assistant", "$A")}).dump()}},
            {{"events", Json::array({evaluation})}})}));
  EXPECT_EQ(
      trace["history"],
      Json::parse(
          R"([{"role":"user","content":"I have a kettle."},{"role":"assistant","content":"Good."}])"));
  EXPECT_EQ(trace["scores"][0]["value"], "0.25");
}

TEST_F(TraceFormats, OpenLlmetryWithAVectorStoresEvents) {
  const Json hit{{"name", "db.query.result"},
                 {"attributes",
                  attributes({{"db.query.result.id", "7"}, {"db.query.result.document", "$P"}})}};
  expect_kettle_in(batch({span(1, 0,
                               {{"traceloop.span.kind", "workflow"},
                                {"traceloop.entity.input", R"({"args":["$Q"],"kwargs":{}})"}}),
                          span(2, 1, {{"db.system", "chroma"}}, {{"events", Json::array({hit})}}),
                          span(3, 1,
                               {{"llm.request.type", "chat"},
                                {"gen_ai.prompt.0.role", "user"},
                                {"gen_ai.prompt.0.content", "$P $Q"},
                                {"gen_ai.completion.0.content", "$A"}})}));
}

TEST_F(TraceFormats, LaterFeedbackJoinsByItsLink) {
  const Json feedback = span(9, 0,
                             {{"annotations.0.annotation.name", "user_feedback"},
                              {"annotations.0.annotation.label", "thumbs_down"}},
                             {{"traceId", std::string(32, 'f')},
                              {"links", {{{"traceId", kTrace}, {"spanId", "0000000000000001"}}}}});
  write("t.jsonl", batch({feedback}) + batch(open_inference()));
  EXPECT_EQ(Json::parse(goldsmith(
                {"promote", "t.jsonl", "--json"}))["rows"][0]["provenance"]["traces"][0]["reason"],
            "negative feedback");
}

TEST_F(TraceFormats, TruLensAsCsvWithPythonLiterals) {
  Json trace = expect_kettle_in(R"(,record,record_attributes,start_timestamp,trace
0,{'name': 'ask'},"{'ai.observability.span_type': 'record_root', 'ai.observability.record_id': 'r1', 'ai.observability.record_root.input': '$Q', 'ai.observability.record_root.output': '$A'}",2026-07-20 13:31:26.1,"{'trace_id': '5', 'span_id': '1', 'parent_id': ''}"
1,{'name': 'find'},"{'ai.observability.span_type': 'retrieval', 'ai.observability.record_id': 'r1', 'ai.observability.retrieval.retrieved_contexts': ['$P']}",2026-07-20 13:31:27,"{'trace_id': '5', 'span_id': '2', 'parent_id': '1'}"
2,{'name': 'eval'},"{'ai.observability.span_type': 'eval_root', 'ai.observability.eval.target_record_id': 'r1', 'ai.observability.eval_root.metric_name': 'Groundedness', 'ai.observability.eval_root.score': 0.5}",2026-07-20 13:32:00,"{'trace_id': '6', 'span_id': '3', 'parent_id': ''}"
)");
  EXPECT_EQ(trace["scores"][0]["name"], "Groundedness");
}

TEST_F(TraceFormats, PhoenixInBothLayoutsWithAnAnnotation) {
  expect_kettle_in(
      R"(context.span_id,name,span_kind,parent_id,start_time,context.span_id,context.trace_id,attributes.input.value,attributes.output.value,attributes.retrieval.documents
a,query,CHAIN,,2026-07-20 13:31:26+00:00,a,t,$Q,$A,
b,find,RETRIEVER,a,2026-07-20 13:31:27+00:00,b,t,$Q,,"[{'document.content': '$P', 'document.score': 0.5}]"
)");
  Json trace = expect_kettle_in(R"({"data":[
{"context":{"trace_id":"t","span_id":"a"},"span_kind":"CHAIN","attributes":{"input":{"value":"$Q"},"output":{"value":"$A"}}},
{"context":{"trace_id":"t","span_id":"b"},"parent_id":"a","span_kind":"RETRIEVER","attributes":{"retrieval":{"documents":[{"document":{"content":"$P"}}]}}},
{"span_id":"b","name":"relevance","annotator_kind":"LLM","result":{"label":"irrelevant"}}]})");
  EXPECT_EQ(trace["scores"][0]["value"], "irrelevant");
}

TEST_F(TraceFormats, OneSpanFromTheConsoleIsNotAnEnvelopeOfItsEvents) {
  write("span.json",
        filled("{\n\"context\": {\"trace_id\": \"0x1\", \"span_id\": \"0x2\"},\n\"attributes\": "
               "{\"input.value\": \"$Q\"},\n\"events\": []\n}"));
  EXPECT_EQ(inspect({"span.json"}).at(0)["question"], kQuestion);
}

TEST_F(TraceFormats, LangSmithRunsWithAPatchAndACorrection) {
  Json trace = expect_kettle_in(
      R"({"post":[{"id":"r","dotted_order":"20260720T1Zr","run_type":"chain","inputs":{"question":"$Q"}},
{"id":"s","dotted_order":"20260720T1Zr.20260720T2Zs","run_type":"retriever","inputs":{"query":"x"},"outputs":{"documents":[{"page_content":"$P","type":"Document","metadata":{"source":"w.md"}}]}}],
"patch":[{"id":"r","dotted_order":"20260720T1Zr","outputs":{"answer":"$A"},"feedback_stats":{"user_score":{"n":1,"avg":0}}},
{"run_id":"r","key":"note","correction":{"answer":"Three years."}}]})");
  EXPECT_EQ(trace["expected"], "Three years.");
  EXPECT_EQ(trace["scores"][0]["name"], "user_score");
}

TEST_F(TraceFormats, BraintrustWithoutTheJudgesCall) {
  expect_kettle_in(
      R"({"events":[{"span_id":"1","root_span_id":"1","span_attributes":{"name":"app"},"input":"$Q","metrics":{"start":1800000001.5}},
{"span_id":"2","root_span_id":"1","span_parents":["1"],"span_attributes":{"name":"retrieve_docs","type":"function"},"output":[{"text":"$P"}],"metrics":{"start":1800000002}},
{"span_id":"3","root_span_id":"1","span_parents":["1"],"span_attributes":{"type":"llm"},"output":[{"message":{"role":"assistant","content":"$A"}}],"metrics":{"start":1800000003}},
{"span_id":"4","root_span_id":"1","span_parents":["1"],"span_attributes":{"type":"score"},"scores":{"Factuality":0.6},"metrics":{"start":1800000004}},
{"span_id":"5","root_span_id":"1","span_parents":["4"],"span_attributes":{"type":"llm"},"output":"Grade B","metrics":{"start":1800000005}}]})");
}

TEST_F(TraceFormats, LangfuseDownloadAndTableExport) {
  expect_kettle_in(R"({"trace":{"id":"t","input":"\"$Q\"","output":"$A","scores":[]},
"observations":[{"id":"o","type":"RETRIEVER","startTime":"2026-07-20 13:31:26","output":"[{\"pageContent\":\"$P\"}]"}]})");
  write("table.csv", filled("id,timestamp,bookmarked,tags,input,output,user-feedback\nt,2026-07-"
                            "20T13:31:26Z,false,[],$Q,$A,[0]\n"));
  EXPECT_EQ(Json::parse(goldsmith({"promote", "table.csv", "--json"}))["failures"], 1);
}

TEST_F(TraceFormats, PlainLogsAsPeopleSaveThem) {
  const Json clean = expect_kettle_in(
      R"({"id":"1","question":"$Q","answer":"$A","retrieved":["$P"],"timestamp":"2026-07-20T13:31:00Z"})");
  for (const char* time : {"20.07.2026 13:31", "7/20/2026 1:31 PM", "2026-07-20 15:31:00+02:00",
                           "1784554260", "1784554260000", "Mon, 20 Jul 2026 13:31:00 GMT"})
    EXPECT_EQ(expect_kettle_in(fmt::format(
                  "\xEF\xBB\xBFSupport "
                  "log\r\n\r\nID;Question;Answer;Retrieved;Timestamp\r\n1;$Q;$A;['$P'];{}\r\n",
                  time)),
              clean)
        << time;
  write("ambiguous.csv", "question,timestamp\nWhy?,03/04/2026\n");
  EXPECT_THAT(failure({"promote", "ambiguous.csv"}),
              HasSubstr("03/04/2026 may have the day or the month first"));
  write("settled.csv", "question,timestamp\nWhy?,03/04/2026\nHow?,13/04/2026\n");
  EXPECT_EQ(inspect({"settled.csv"})[0]["timestamp"], "2026-04-03T00:00:00Z");
}

TEST_F(TraceFormats, LogsInTheirOwnWords) {
  write("own.jsonl",
        filled(R"({"Query":"$Q","Bot Response":"$A","Helpful?":"No","Sources":"a.md, b/c.md"}
{"messages":[{"role":"user","content":"Why?"},{"role":"assistant","content":"$A"}],"status":"error"}
{"question":"How?","answer":""})"));
  Json all = inspect({"own.jsonl"});
  EXPECT_EQ(all[0]["retrieved"][1]["doc"], "b/c.md");
  EXPECT_EQ(all[0]["answer"], kAnswer);
  EXPECT_EQ(all[1]["answer"], kAnswer);
  EXPECT_EQ(Json::parse(goldsmith({"promote", "own.jsonl", "--json"}))["failures"], 3);
}

TEST_F(TraceFormats, ARetryThatWorkedIsNoErrorAndATitleNoAnswer) {
  std::vector<Json> spans = open_inference();
  spans[0] = span(1, 0, {{"input.value", "$Q"}});
  spans[2]["startTimeUnixNano"] = "1800000005000000000";
  spans.push_back(span(4, 1, {{"openinference.span.kind", "LLM"}}, {{"status", {{"code", 2}}}}));
  spans.push_back(span(6, 1,
                       {{"openinference.span.kind", "LLM"},
                        {"input.value", "Write a title"},
                        {"output.value", "Kettles"}}));
  EXPECT_FALSE(expect_kettle_in(batch(spans)).contains("error"));
}

TEST_F(TraceFormats, WhatHoldsNoQuestionGetsAClearMessage) {
  write("http.json", batch({span(1, 0, {{"http.method", "GET"}})}));
  EXPECT_THAT(failure({"promote", "http.json"}), HasSubstr("1 trace, but no question"));
  write("other.jsonl", "{\"a\":1}\n{\"a\":2}\n");
  EXPECT_THAT(failure({"promote", "other.jsonl"}), HasSubstr("other.jsonl: line 1: it is neither"));
  write("other.csv", "a,b\n1,2\n");
  EXPECT_THAT(failure({"promote", "other.csv"}), HasSubstr("no column is called 'question'"));
  write("spans.parquet", "PAR1");
  EXPECT_THAT(failure({"promote", "spans.parquet"}), HasSubstr("Parquet"));
  EXPECT_FALSE(fs::exists("golden"));
}

TEST_F(TraceFormats, PullsLangfusesNewApiThroughCursorsAndARateLimit) {
  script(filled(
      R"([{"when":"/v2/observations","body":{"data":[{"id":"a","traceId":"t","type":"SPAN","startTime":"2027-01-02T00:00:00Z","input":"{\"question\":\"$Q\"}","output":"$A"}],"meta":{"cursor":"a+b="}}},
{"when":"cursor=a%2Bb%3D","status":429,"headers":{"Retry-After":"1"},"body":{}},
{"when":"cursor=a%2Bb%3D","body":{"data":[{"id":"b","traceId":"t","parentObservationId":"a","type":"RETRIEVER","startTime":"2027-01-02T00:00:01Z","output":"[\"$P\"]"}],"meta":{}}},
{"when":"/v3/scores","body":{"data":[{"name":"user-feedback","dataType":"BOOLEAN","value":false,"subject":{"kind":"trace","id":"t"}},
{"name":"output","dataType":"CORRECTION","value":"Three years.","subject":{"kind":"observation","id":"a","traceId":"t"}}],"meta":{"limit":100}}}])"));
  Json row = Json::parse(pull().out)["rows"][0];
  EXPECT_EQ(row["answer"], "Three years.");
  EXPECT_EQ(row["failed_answer"], kAnswer);
  std::vector<Json> asked = requests();
  ASSERT_EQ(asked.size(), 4U);
  EXPECT_EQ(asked[0]["headers"]["Authorization"], "Basic cGs6c2s=");
  EXPECT_THAT(asked[0]["path"].get<std::string>(),
              testing::ContainsRegex(
                  "/api/public/v2/observations.*fields=core,basic,io.*fromStartTime=2027-01-01T"));
  EXPECT_GE(asked[2]["time"].get<double>() - asked[1]["time"].get<double>(), 1);
}

TEST_F(TraceFormats, FallsBackToLangfusesOldApiAndStopsAtBadKeys) {
  script(
      filled(R"([{"when":"/traces?","body":{"data":[{"id":"t"}],"meta":{"page":1,"totalPages":2}}},
{"when":"page=2","body":{"data":[{"id":"u"}],"meta":{"page":2,"totalPages":2}}},
{"when":"/traces/t","body":{"id":"t","input":"Hello","output":"Hello","observations":[],"scores":[]}},
{"when":"/traces/u","body":{"id":"u","input":"$Q","observations":[{"id":"o","type":"RETRIEVER","level":"ERROR","statusMessage":"timed out"}],"scores":[]}}])"));
  Json report = Json::parse(pull().out);
  EXPECT_EQ(report["traces"], 2);
  EXPECT_EQ(report["rows"][0]["note"], "Error: timed out");
  EXPECT_EQ(report["rows"][0]["provenance"]["traces"][0]["stage"], "retrieval");
  script(R"([{"status":401,"body":{}}])");
  const ProcessResult refused = pull();
  EXPECT_EQ(refused.exit_code, 3);
  EXPECT_THAT(refused.err, HasSubstr("refuses the keys"));
}

}  // namespace
}  // namespace goldsmith
