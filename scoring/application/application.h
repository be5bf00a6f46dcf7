#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "scoring/results.h"

namespace goldsmith::scoring {

struct Target {
  std::string url;
  std::string command;
  std::vector<std::string> headers;
  std::vector<std::string> mappings;  // FIELD=PATH.
  std::string body;                   // A JSON object that each request is added to.
  std::uint64_t concurrency = 4;
  std::uint64_t timeout_seconds = 60;
};

// Gets a request's number, and the reply or else why there is none. Calls never overlap.
using Replied = std::function<void(std::size_t, const Json& reply, const std::string& error)>;

// The user's RAG application. It is told a row's question and history, and never its labels.
class Application {
 public:
  // Throws InputError for a bad option.
  explicit Application(Target target);

  // With `contexts`, it is to answer from those instead of retrieving.
  [[nodiscard]] Json request_for(const Case& tested,
                                 const std::vector<std::string>* contexts) const;

  // Each reply is given as a line of a results file, without its id. Throws OutsideError if the
  // application cannot be reached at all.
  void ask(const std::vector<Json>& requests, const Replied& replied) const;

  // Equal for the same application, asked in the same way.
  [[nodiscard]] std::string identity() const;

 private:
  [[nodiscard]] std::string path_of(const std::string& field) const;
  [[nodiscard]] Json result_of(const Json& reply) const;

  Target target_;
  std::map<std::string, std::string> paths_;
};

void ask_over_http(const Target& target, const std::vector<Json>& requests, const Replied& replied);
void ask_command(const Target& target, const std::vector<Json>& requests, const Replied& replied);

}  // namespace goldsmith::scoring
