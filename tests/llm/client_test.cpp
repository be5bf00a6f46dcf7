#include "llm/client.h"

#include <fmt/core.h>

#include "base/error.h"
#include "llm/provider.h"
#include "support/mock_model.h"

namespace goldsmith::llm {
namespace {

using Cure = Trouble::Cure;
constexpr const char* kSchema = R"({"type":"object","properties":{"ok":{"type":"boolean"}}})";
constexpr const char* kGood = R"({"say": {"ok": true}, "always": true})";

class Providers : public WithMockModel {
 protected:
  struct Notes : Reporter {
    void note(std::string_view message) override { text += message; }
    std::string text;
  };

  // "ok", the reason that the item failed, or "stopped: " and the reason that the run did.
  std::string ask(const std::string& steps, const std::string& label = "openai:m",
                  const std::string& path = "/v1") {
    script("[" + steps + (steps.empty() ? "" : ",") + kGood + "]");
    fs::remove("requests.jsonl");
    const Model model = parse_model(label, url_ + path);
    Client client(Cache("cache"), {}, false, notes_);
    std::string result;
    client.ask({&model, "test", fmt::format("{:>400}", ++asked_), kSchema},
               [&](const Reply& reply) { result = reply.json ? "ok" : reply.failure; });
    try {
      client.run();
    } catch (const OutsideError& error) {
      return std::string("stopped: ") + error.what();
    }
    tokens_ = client.usage()["test"].tokens;
    return result;
  }

  static double pause_before_retry() {
    return requests().at(1)["time"].get<double>() - requests().at(0)["time"].get<double>();
  }

  Notes notes_;
  Tokens tokens_;
  int asked_ = 0;
};

std::string choice(const std::string& message, const std::string& reason = "stop") {
  return fmt::format(R"({{"body": {{"choices": [{{"message": {}, "finish_reason": "{}"}}]}}}})",
                     message, reason);
}

TEST_F(Providers, SpeakEachServersOwnApi) {
  ::setenv("OPENAI_API_KEY", " sk-openai-key\n", 1);
  ::setenv("ANTHROPIC_API_KEY", "sk-anthropic-key", 1);
  EXPECT_EQ(ask(""), "ok");
  Json sent = requests().at(0);
  EXPECT_EQ(sent["path"], "/v1/chat/completions");
  EXPECT_EQ(sent["headers"]["Authorization"], "Bearer sk-openai-key");
  EXPECT_EQ(sent["body"]["response_format"]["json_schema"]["strict"], true);
  EXPECT_FALSE(sent["body"].contains("temperature") || sent["body"].contains("seed"));

  EXPECT_EQ(ask("", "openai:m", "/openai/deployments/m?api-version=1"), "ok");
  sent = requests().at(0);
  EXPECT_EQ(sent["path"], "/openai/deployments/m/chat/completions?api-version=1");
  EXPECT_EQ(sent["headers"]["api-key"], "sk-openai-key");
  EXPECT_TRUE(sent["body"].contains("max_completion_tokens"));

  EXPECT_EQ(ask("", "anthropic:m", ""), "ok");
  sent = requests().at(0);
  EXPECT_EQ(sent["path"], "/v1/messages");
  EXPECT_EQ(sent["headers"]["x-api-key"], "sk-anthropic-key");
  EXPECT_EQ(sent["body"]["output_config"]["format"]["type"], "json_schema");

  EXPECT_EQ(ask("", "ollama:m:7b", ""), "ok");
  sent = requests().at(0);
  EXPECT_EQ(sent["path"], "/api/chat");
  EXPECT_EQ(sent["body"]["model"], "m:7b");
  EXPECT_EQ(sent["body"]["truncate"], false);
  EXPECT_THAT(sent.dump(), Not(HasSubstr("sk-")));
}

TEST_F(Providers, WaitAsLongAsTheServerAsks) {
  EXPECT_EQ(
      ask(R"({"status": 429, "headers": {"retry-after-ms": "700", "Retry-After": "0"}, "body": {}})"),
      "ok");
  EXPECT_GE(pause_before_retry(), 0.7);
  EXPECT_EQ(ask(R"({"status": 429, "headers": {"Retry-After": "0.6"}, "body": {}})"), "ok");
  EXPECT_GE(pause_before_retry(), 0.6);
  EXPECT_EQ(ask(R"({"status": 429, "headers": {"Retry-After": "soon"}, "body": {}})"), "ok");
  EXPECT_THAT(ask(R"({"status": 429, "headers": {"Retry-After": "3600"}, "body": {}})"),
              HasSubstr("asks for a wait of 3600 s"));
  EXPECT_THAT(
      ask(R"({"status": 429, "headers": {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}, "body": {}})"),
      HasSubstr("asks for a wait"));
  EXPECT_EQ(requests().size(), 1U);
}

TEST_F(Providers, RetryPassingFaults) {
  const std::string loading =
      R"({"status": 503, "headers": {"Retry-After": "0"}, "body": {"error": {"code": 503, "message": "Loading model"}}})";
  for (
      const std::string& steps : Words{
          R"({"status": 529, "body": {"type": "error", "error": {"type": "overloaded_error"}}})",
          R"({"status": 502, "body": "<html>Bad gateway</html>"})", R"({"cut": true})",
          R"({"body": {"error": {"code": 502, "message": "upstream"}}})",
          choice(R"({"content": "{\"ok\": true}"})", "error"),
          R"({"status": 500, "body": {"error": {"code": 500, "message": "Context size has been exceeded."}}})",
          join(Words(12, loading), ",")}) {
    EXPECT_EQ(ask(steps), "ok") << steps;
    EXPECT_GE(requests().size(), 2U) << steps;
  }
}

TEST_F(Providers, StopAtOnceWhenNoRequestCanSucceed) {
  ::setenv("OPENAI_API_KEY", "sk-very-secret", 1);
  for (
      const char* step :
      {R"({"status": 401, "body": {"error": {"message": "Incorrect API key: sk-very-secret", "code": null}}})",
       R"({"status": 429, "body": {"error": {"type": "insufficient_quota"}}})",
       R"({"status": 429, "body": {"error": {"type": "rate_limit_error", "details": {"error_code": "enforced_spend_limit_reached"}}}})",
       R"({"status": 400, "body": [{"error": {"code": 400, "message": "API key not valid."}}]})",
       R"({"status": 404, "body": {"error": "model not found"}})",
       R"({"body": {"error": {"code": 402, "message": "No credit"}}})",
       R"({"status": 307, "headers": {"Location": "/elsewhere"}, "body": ""})",
       R"({"status": 501, "body": {}})"}) {
    EXPECT_THAT(ask(step),
                testing::AllOf(testing::StartsWith("stopped: openai:m at 127.0.0.1: HTTP"),
                               Not(HasSubstr("very-secret"))))
        << step;
    EXPECT_EQ(requests().size(), 1U) << step;
  }
}

TEST_F(Providers, AdaptToWhatAServerRefuses) {
  const auto refusal = [](const char* message) {
    return fmt::format(R"({{"status": 400, "body": {{"error": {{"message": "{}"}}}}}})", message);
  };
  EXPECT_EQ(ask(refusal("'max_tokens' is not supported")), "ok");
  EXPECT_TRUE(requests().at(1)["body"].contains("max_completion_tokens"));
  EXPECT_EQ(
      ask(refusal("json_schema is not supported") + "," + refusal("Unknown field response_format")),
      "ok");
  EXPECT_EQ(requests().at(1)["body"]["response_format"]["type"], "json_object");
  EXPECT_FALSE(requests().at(2)["body"].contains("response_format"));
  EXPECT_THAT(notes_.text, HasSubstr("looser"));

  const char* tool_call =
      R"({"body": {"content": [{"type": "tool_use", "input": {"ok": true}}], "stop_reason": "tool_use"}})";
  EXPECT_EQ(ask(refusal("output_config: extra inputs") + "," + tool_call, "anthropic:m"), "ok");
  EXPECT_EQ(requests().size(), 2U);
  EXPECT_EQ(
      ask(refusal("output_config: extra inputs") + "," + refusal("tool_choice is not supported"),
          "anthropic:m"),
      "ok");
  EXPECT_FALSE(requests().at(2)["body"].contains("tools"));
}

TEST_F(Providers, ABadReplyCostsOnlyItsItem) {
  const std::string half = choice(R"({"content": "{\"ok\": tr"})", "length");
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"body": {"choices": []}})", "the response holds no reply"},
      {choice(R"({"content": null, "refusal": "No."})"), "the model refused"},
      {choice("{}", "content_filter"), "the model refused"},
      {choice(R"({"content": "{\"ok\": true}"})", "surprise"), "the reply is unfinished"},
      {half + "," + choice(R"({"content": ""})", "length"), "the reply was cut off"},
      {R"({"status": 400, "body": {"error": {"code": "content_filter", "message": "Filtered"}}})",
       "HTTP 400: Filtered"},
      {R"({"status": 400, "body": {"error": {"code": 400, "type": "exceed_context_size_error"}}})",
       std::string(kPromptTooLong)},
      {R"({"say": {"ok": "yes"}})", "the reply has the wrong shape"}};
  for (const auto& [steps, failure] : cases) EXPECT_EQ(ask(steps), failure);
  EXPECT_EQ(ask(half), "ok");
  EXPECT_GT(requests().at(1)["body"]["max_tokens"], requests().at(0)["body"]["max_tokens"]);
}

TEST_F(Providers, ReadContentAndUsageInEveryShape) {
  EXPECT_EQ(
      ask(choice(
          R"({"content": [{"type": "image"}, {"type": "text", "text": "{\"ok\":"}, {"type": "text", "text": "true}"}]})")),
      "ok");
  EXPECT_EQ(tokens_.input, 100U);  // Estimated, since none was reported.
  EXPECT_EQ(
      ask(R"({"body": {"content": [{"type": "thinking", "thinking": "{}"}, {"type": "text", "text": "{\"ok\": true}"}], "stop_reason": "end_turn",
                    "usage": {"input_tokens": 2, "cache_read_input_tokens": 3, "cache_creation_input_tokens": null, "output_tokens": 7}}})",
          "anthropic:m"),
      "ok");
  EXPECT_EQ(requests().size(), 1U);
  EXPECT_EQ(tokens_.input, 5U);
  EXPECT_THAT(notes_.text, HasSubstr("may be cutting prompts"));
}

TEST(Replies, AreFoundPastReasoningAndFencesButNeverInsideReasoning) {
  const auto read = [](const std::string& text) {
    const Reply reply = read_reply({text}, kSchema);
    return reply.json ? (*reply.json)["ok"].dump() : reply.failure;
  };
  EXPECT_EQ(read(R"(<think>{"ok": false}</think> {"ok": true})"), "true");
  EXPECT_EQ(read(R"(So {"ok": false}</think>{"ok": true})"), "true");
  EXPECT_EQ(read(R"(<think>{"ok": false})"), "the reply is not JSON");
  EXPECT_EQ(read("Here:\n```json\n{\"a\": \"}\\\"\", \"ok\": true}\n```"), "true");
  EXPECT_EQ(read(R"({"quote": "</think>", "ok": true})"), "true");
  EXPECT_EQ(read(std::string(100000, '[')), "the reply is not JSON");
}

}  // namespace
}  // namespace goldsmith::llm
