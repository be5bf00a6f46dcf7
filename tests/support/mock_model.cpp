#include "support/mock_model.h"

#include <cstdlib>
#include <thread>

namespace goldsmith {
namespace {

std::string program() { return source_folder() / "tests/support/mock_model.py"; }

}  // namespace

void WithMockModel::SetUp() {
  Workspace::SetUp();
  for (const char* variable :
       {"OPENAI_API_KEY", "OPENAI_BASE_URL", "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL",
        "AZURE_OPENAI_API_KEY", "OLLAMA_API_KEY", "OLLAMA_HOST"}) {
    ::unsetenv(variable);
  }
  ::setenv("no_proxy", "127.0.0.1", 1);
  ::setenv("MOCK", program().c_str(), 1);
  server_ = ::popen(R"(exec python3 "$MOCK" serve)", "we");
  for (int i = 0; i < 2000 && !fs::exists("port"); ++i)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  url_ = "http://127.0.0.1:" + read_file("port");
}

void WithMockModel::TearDown() {
  ::pclose(server_);
  Workspace::TearDown();
}

std::vector<Json> WithMockModel::requests() {
  std::vector<Json> all;
  const std::string log = fs::exists("requests.jsonl") ? read_file("requests.jsonl") : "";
  for (const std::string_view line : split(log, '\n')) {
    if (!line.empty()) all.push_back(Json::parse(line));
  }
  return all;
}

void WithMockModel::answer_batch(const std::string& from, const std::string& to) {
  ASSERT_EQ(run_process({"python3", program(), "batch", from, to}).exit_code, 0);
}

}  // namespace goldsmith
