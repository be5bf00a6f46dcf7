#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "llm/cache.h"
#include "llm/caller.h"
#include "llm/reply.h"

namespace goldsmith::llm {

// The way to ask a model. Every reply is cached as it arrives, and nothing cached is asked again,
// so work that is a function of its replies can be killed and run again for free.
class Client {
 public:
  // Offline, it sends nothing and only collects what it would have sent.
  Client(Cache cache, const Limits& limits, bool offline, Reporter& reporter)
      : cache_(std::move(cache)), offline_(offline), caller_(limits, usage_, reporter) {}

  // `done` runs at once for a cached reply, and otherwise within run(), unless the request stays
  // unanswered. It may ask more.
  using Done = std::function<void(const Reply&)>;
  void ask(Request request, Done done);

  // For a prompt that must not reach a disk: it is sent even offline, and its reply is not kept.
  void ask_in_confidence(Request request, Done done);

  // Throws OutsideError when going on is pointless: a bad key, or nothing but bad replies.
  void run();
  // Throws the same if some stage has had only bad replies, however few.
  void require_good_replies() const { give_up_after(1); }
  // For work that can go on without some replies: bad ones stop nothing, and are not kept.
  void bear_bad_replies() { bears_bad_replies_ = true; }
  void halt(const std::string& reason) { caller_.halt(reason); }
  [[nodiscard]] const std::string& halted_by() const { return caller_.halted_by(); }

  [[nodiscard]] bool is_offline() const { return offline_; }
  // In the order of their keys.
  [[nodiscard]] std::vector<Request> unanswered() const;
  [[nodiscard]] Usage& usage() { return usage_; }

 private:
  struct Pending {
    Request request;
    std::vector<Done> askers;
  };
  struct Record {
    std::size_t good = 0;
    std::vector<std::string> bad_keys;
    std::string last_failure;
  };

  void give_up_after(std::size_t bad_replies) const;
  Reply judge(const Request& request, const std::string& key, Reply reply);

  Cache cache_;
  bool offline_;
  bool bears_bad_replies_ = false;
  Usage usage_;
  Caller caller_;
  std::map<std::string, Pending> pending_;
  std::map<std::string, Record> records_;  // By stage.
};

}  // namespace goldsmith::llm
