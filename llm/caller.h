#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "base/reporter.h"
#include "llm/http.h"
#include "llm/trouble.h"
#include "llm/usage.h"

namespace goldsmith::llm {

struct Limits {
  std::uint64_t concurrency = 8;
  std::uint64_t max_calls = UINT64_MAX;
  std::uint64_t max_tokens = UINT64_MAX;

  // Throws InputError.
  void check() const;
};

// Gets requests answered by servers: several at once, within the caps, through rate limits and
// passing faults, and in whatever dialect each server turns out to speak.
class Caller {
 public:
  Caller(const Limits& limits, Usage& usage, Reporter& reporter)
      : limits_(limits), width_(limits.concurrency), usage_(usage), reporter_(reporter) {}

  // Gets the completion, or else the reason that there is none.
  using Done = std::function<void(const std::optional<Completion>&, const std::string& failure)>;

  // Requests that a callback adds go early, so that a cap or a halt leaves little work half done.
  void add(Request request, Done done);

  // Returns when every request is done, or a cap or halt() has stopped the rest. Throws
  // OutsideError when going on is pointless, as with a bad key.
  void run();
  // Sends nothing more. What is in flight still arrives, since it is paid for.
  void halt(const std::string& reason);
  // Empty unless requests were left unsent.
  [[nodiscard]] const std::string& halted_by() const { return halted_by_; }

 private:
  using Clock = std::chrono::steady_clock;
  struct Call {
    Request request;
    Done done;
    int failures = 0;
    Clock::time_point not_before;
  };
  struct Server {
    Endpoint endpoint;
    Dialect dialect;
    bool has_answered = false;
    bool was_doubted = false;
  };

  Server& server_of(const Model& model);
  bool send_next();
  void receive(Call call, const Dialect& dialect, Response response);
  void complete(Call call, const Dialect& dialect, Completion completion);
  void treat(Call call, const Dialect& dialect, const Trouble& trouble);
  bool adapt(const Model& model, const Dialect& used, Trouble::Cure cure);
  void stop(const Model& model, const std::string& reason);

  Limits limits_;
  std::uint64_t width_;  // The requests allowed in flight: fewer after a rate limit.
  Usage& usage_;
  Reporter& reporter_;
  Http http_;
  std::map<const Model*, Server> servers_;
  std::deque<Call> waiting_;
  bool is_running_ = false;
  std::uint64_t calls_ = 0;
  std::uint64_t tokens_ = 0;  // Spent, plus the most that the requests in flight can spend.
  Clock::time_point quiet_until_;
  Clock::time_point last_answer_;
  std::string halted_by_;
  std::string fatal_;
};

}  // namespace goldsmith::llm
