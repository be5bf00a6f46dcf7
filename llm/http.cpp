#include "llm/http.h"

#include <curl/curl.h>

#include "base/owned.h"
#include "base/strings.h"

namespace goldsmith::llm {
namespace {

constexpr long kConnectSeconds = 10;

struct Download {
  Response response;
  std::size_t largest = 0;
};

std::size_t on_body(char* bytes, std::size_t /*size*/, std::size_t count, void* data) {
  auto& [response, largest] = *static_cast<Download*>(data);
  if (response.body.size() + count > largest) return 0;
  response.body.append(bytes, count);
  return count;
}

std::size_t on_header(char* bytes, std::size_t /*size*/, std::size_t count, void* data) {
  auto& headers = static_cast<Response*>(data)->headers;
  const std::string_view line(bytes, count);
  if (line.starts_with("HTTP/")) headers.clear();
  if (const std::size_t colon = line.find(':'); colon != std::string_view::npos) {
    headers[ascii_lower(line.substr(0, colon))] = trim(line.substr(colon + 1));
  }
  return count;
}

}  // namespace

struct Http::Transfer : Download {
  Owned<curl_slist, curl_slist_free_all> headers;
  std::string body;
  Done done;
  Owned<CURL, curl_easy_cleanup> easy{curl_easy_init()};
};

Http::Http(std::chrono::seconds timeout, std::size_t largest_response)
    : timeout_(timeout), largest_response_(largest_response), multi_(curl_multi_init()) {
  curl_multi_setopt(multi_, CURLMOPT_MAXCONNECTS,
                    1024L);  // The default shrinks whenever few are busy.
}

Http::~Http() {
  for (const auto& transfer : transfers_) curl_multi_remove_handle(multi_, transfer.first);
  transfers_.clear();
  curl_multi_cleanup(multi_);
}

void Http::post(const std::string& url, const std::vector<std::string>& headers, std::string body,
                Done done) {
  auto transfer = std::make_unique<Transfer>();
  transfer->largest = largest_response_;
  transfer->body = std::move(body);
  transfer->done = std::move(done);
  transfer->headers.reset(curl_slist_append(nullptr, "Content-Type: application/json"));
  curl_slist_append(transfer->headers.get(), "Expect:");  // Saves a round trip on long prompts.
  for (const std::string& header : headers)
    curl_slist_append(transfer->headers.get(), header.c_str());

  CURL* easy = transfer->easy.get();
  curl_easy_setopt(easy, CURLOPT_URL, url.c_str());
  curl_easy_setopt(easy, CURLOPT_HTTPHEADER, transfer->headers.get());
  if (!transfer->body.empty()) curl_easy_setopt(easy, CURLOPT_POSTFIELDS, transfer->body.c_str());
  curl_easy_setopt(easy, CURLOPT_USERAGENT, "goldsmith");
  curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT, kConnectSeconds);
  curl_easy_setopt(easy, CURLOPT_TIMEOUT, static_cast<long>(timeout_.count()));
  curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, on_body);
  curl_easy_setopt(easy, CURLOPT_WRITEDATA, static_cast<Download*>(transfer.get()));
  curl_easy_setopt(easy, CURLOPT_HEADERFUNCTION, on_header);
  curl_easy_setopt(easy, CURLOPT_HEADERDATA, &transfer->response);
  curl_multi_add_handle(multi_, easy);
  transfers_[easy] = std::move(transfer);
}

Response Http::fetch(const std::string& url, const std::vector<std::string>& headers,
                     std::string body) {
  Response response;
  post(url, headers, std::move(body), [&](Response given) { response = std::move(given); });
  while (in_flight() > 0) wait(std::chrono::seconds(1));
  return response;
}

bool Http::finish_some() {
  int ignored = 0;
  curl_multi_perform(multi_, &ignored);
  bool finished = false;
  while (const CURLMsg* message = curl_multi_info_read(multi_, &ignored)) {
    const CURLcode result = message->data.result;
    const std::unique_ptr<Transfer> transfer =
        std::move(transfers_.extract(message->easy_handle).mapped());
    curl_multi_remove_handle(multi_, transfer->easy.get());
    Response& response = transfer->response;
    if (result == CURLE_OK) {
      curl_easy_getinfo(transfer->easy.get(), CURLINFO_RESPONSE_CODE, &response.status);
    } else {
      response.body = curl_easy_strerror(result);
      response.is_hopeless =
          result == CURLE_PEER_FAILED_VERIFICATION || result == CURLE_URL_MALFORMAT;
    }
    transfer->done(std::move(response));
    finished = true;
  }
  return finished;
}

void Http::wait(std::chrono::milliseconds longest) {
  if (finish_some()) return;
  curl_multi_poll(multi_, nullptr, 0, static_cast<int>(longest.count()), nullptr);
  finish_some();
}

}  // namespace goldsmith::llm
