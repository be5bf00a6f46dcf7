#include <algorithm>
#include <atomic>
#include <deque>
#include <future>
#include <mutex>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/process.h"
#include "llm/provider.h"
#include "scoring/application/application.h"
#include "text/values.h"

namespace goldsmith::scoring {

// Each process gets its whole share of the requests at once, so that one which reads all of its
// input before it answers works too. One that dies or falls silent loses a request, and starts
// again.
void ask_command(const Target& target, const std::vector<Json>& requests, const Replied& replied) {
  constexpr std::size_t kFailuresBeforeAnyReply = 3;
  std::mutex turn;
  std::atomic<bool> has_answered = false;
  const auto work = [&](std::deque<std::size_t> waiting) {
    for (std::size_t failures = 1; !waiting.empty(); ++failures) {
      std::string input;
      for (const std::size_t i : waiting) input += requests[i].dump() + "\n";
      const std::string ending = stream_lines(
          target.command, input, std::chrono::seconds(target.timeout_seconds),
          [&](std::string_view line) {
            const Json reply = llm::parse_leniently(line);
            if (!reply.is_object() || waiting.empty()) return false;  // Perhaps a line of its log.
            const std::string id = text::as_text(text::member(reply, "id"));
            const auto asked = std::ranges::find_if(waiting, [&](std::size_t i) {
              return id.empty() || !requests[i].contains("id") || requests[i]["id"] == id;
            });
            // Without an id, only the order tells, so a log line in JSON must not take a row's
            // turn.
            if (asked == waiting.end() || (id.empty() && reply.contains("level"))) return false;
            has_answered = true;
            const std::scoped_lock lock(turn);
            replied(*asked, reply, "");
            waiting.erase(asked);
            return true;
          });
      if (waiting.empty()) return;
      if (!has_answered && failures >= kFailuresBeforeAnyReply)
        throw OutsideError("the command gives no reply: {}", ending);
      const std::scoped_lock lock(turn);
      replied(waiting.front(), Json(), ending);
      waiting.pop_front();
    }
  };
  std::vector<std::deque<std::size_t>> shares(
      std::min<std::size_t>(target.concurrency, requests.size()));
  for (std::size_t i = 0; i < requests.size(); ++i) shares[i % shares.size()].push_back(i);
  std::vector<std::future<void>> workers;
  workers.reserve(shares.size());
  for (auto& share : shares)
    workers.push_back(std::async(std::launch::async, work, std::move(share)));
  for (std::future<void>& worker : workers) worker.get();
}

}  // namespace goldsmith::scoring
