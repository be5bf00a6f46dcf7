#include <deque>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "llm/http.h"
#include "llm/provider.h"
#include "llm/trouble.h"
#include "scoring/application/application.h"

namespace goldsmith::scoring {

void ask_over_http(const Target& target, const std::vector<Json>& requests,
                   const Replied& replied) {
  using Clock = std::chrono::steady_clock;
  using namespace std::chrono_literals;
  constexpr int kAttempts = 4;
  constexpr std::size_t kFailuresBeforeAnyReply = 10;
  std::deque<std::pair<std::size_t, int>> waiting;
  for (std::size_t i = 0; i < requests.size(); ++i) waiting.emplace_back(i, 1);
  llm::Http http(std::chrono::seconds(target.timeout_seconds));
  Clock::time_point quiet_until;
  std::size_t answered = 0;
  std::size_t failed = 0;
  std::string error;
  const auto receive = [&](std::size_t i, int attempt, const llm::Response& response) {
    const Json reply = llm::parse_leniently(response.body);
    // Only a busy server is asked again. Any other failure is the application's, and counts against
    // it.
    if ((response.status == 429 || response.status == 503) && attempt < kAttempts) {
      const auto asked_for = llm::diagnose(response, reply).value_or(llm::Trouble{}).delay;
      quiet_until = Clock::now() +
                    std::min<std::chrono::milliseconds>(asked_for.value_or(500ms * attempt), 60s);
      waiting.emplace_back(i, attempt + 1);
      return;
    }
    error = response.status == 0         ? response.body
            : response.status / 100 != 2 ? fmt::format("HTTP {}", response.status)
            : !reply.is_object()         ? "the reply is not a JSON object"
                                         : "";
    ++(error.empty() ? answered : failed);
    replied(i, reply, error);
  };
  while (!waiting.empty() || http.in_flight() > 0) {
    while (!waiting.empty() && http.in_flight() < target.concurrency &&
           Clock::now() >= quiet_until) {
      const auto [i, attempt] = waiting.front();
      waiting.pop_front();
      http.post(
          target.url, target.headers, requests[i].dump(),
          [&receive, i, attempt](const llm::Response& response) { receive(i, attempt, response); });
    }
    http.wait(20ms);
    if (answered == 0 && failed >= kFailuresBeforeAnyReply)
      throw OutsideError("the application at {} gives no reply: {}", llm::host_of(target.url),
                         error);
  }
}

}  // namespace goldsmith::scoring
