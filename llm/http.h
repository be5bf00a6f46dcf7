#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace goldsmith::llm {

struct Response {
  long status = 0;  // 0 if no whole response came; `body` then says why.
  std::string body;
  std::map<std::string, std::string> headers;  // By name in lower case.
  bool is_hopeless = false;                    // No retry can help, as with a bad certificate.
};

// JSON posts in flight together on one thread, over libcurl's multi interface, which reuses
// connections. Redirects are not followed, since they would carry the key along.
class Http {
 public:
  // A local model may queue a request and be silent for minutes.
  explicit Http(std::chrono::seconds timeout = std::chrono::minutes(15),
                std::size_t largest_response = std::size_t{16} << 20U);
  Http(const Http&) = delete;
  ~Http();

  using Done = std::function<void(Response)>;
  void post(const std::string& url, const std::vector<std::string>& headers, std::string body,
            Done done);

  // Waits for the response. Without a body, it is a GET.
  Response fetch(const std::string& url, const std::vector<std::string>& headers,
                 std::string body = "");
  [[nodiscard]] std::size_t in_flight() const { return transfers_.size(); }
  // Returns once some posts are done and their callbacks have run, or after about `longest`.
  void wait(std::chrono::milliseconds longest);

 private:
  struct Transfer;

  bool finish_some();

  std::chrono::seconds timeout_;
  std::size_t largest_response_;
  void* multi_;
  std::map<void*, std::unique_ptr<Transfer>> transfers_;
};

}  // namespace goldsmith::llm
