#include "traces/langfuse_api.h"

#include <openssl/evp.h>

#include <set>
#include <thread>

#include "base/error.h"
#include "base/strings.h"
#include "llm/http.h"
#include "llm/provider.h"
#include "llm/trouble.h"
#include "text/regex.h"
#include "traces/formats.h"

namespace goldsmith::traces {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kLargestPage = std::size_t{256} << 20U;
constexpr int kMostFailures = 4;
constexpr auto kLongestWait = 15min;

std::string base64(const std::string& bytes) {
  std::string text((4 * (bytes.size() / 3)) + 5, '\0');
  text.resize(static_cast<std::size_t>(EVP_EncodeBlock(
      reinterpret_cast<unsigned char*>(text.data()),
      reinterpret_cast<const unsigned char*>(bytes.data()), static_cast<int>(bytes.size()))));
  return text;
}

std::string url_encoded(std::string_view value) {
  static const text::Regex kUnsafe(R"([^\w.~-])");
  return kUnsafe.replace(value, [](const text::Match& match) {
    std::string code;
    for (const char byte : match[0])
      code += fmt::format("%{:02X}", static_cast<unsigned char>(byte));
    return code;
  });
}

class Api {
 public:
  Api(Traffic& traffic, Reporter& reporter) : traffic_(traffic), reporter_(reporter) {
    const std::string user = llm::key_from({"LANGFUSE_PUBLIC_KEY"});
    const std::string password = llm::key_from({"LANGFUSE_SECRET_KEY"});
    if (user.empty() || password.empty())
      throw InputError(
          "set LANGFUSE_PUBLIC_KEY and LANGFUSE_SECRET_KEY, and LANGFUSE_BASE_URL if you host "
          "Langfuse yourself");
    const std::string host = llm::key_from({"LANGFUSE_BASE_URL", "LANGFUSE_HOST"});
    base_ = llm::url_with_path(host.empty() ? "https://cloud.langfuse.com" : host, "/api/public");
    authorization_ = "Authorization: Basic " + base64(user + ":" + password);
  }

  // Follows cursors or page numbers, whichever the replies have. False if the server lacks the
  // endpoint.
  bool for_each_item(const std::string& query, const std::function<void(Json&)>& use) {
    std::set<std::string> asked;
    std::string next;
    for (std::size_t page = 1; asked.insert(next).second; ++page) {
      Json reply = get(query + next);
      if (reply.is_null() && page == 1) return false;
      if (!llm::at(reply, "/data").is_array()) refuse(query, "its reply has no list of data");
      for (Json& item : reply["data"]) use(item);
      if (const std::string cursor = llm::text_at(reply, "/meta/cursor"); !cursor.empty()) {
        next = "&cursor=" + url_encoded(cursor);
      } else if (page < llm::count_at(reply, "/meta/totalPages")) {
        next = fmt::format("&page={}", page + 1);
      } else {
        return true;
      }
    }
    refuse(query, "it gives the same page again");
  }

  // Null if there is nothing at that path.
  Json get(const std::string& query) {
    std::chrono::milliseconds waited{};
    for (int failures = 0;;) {
      const llm::Response response = http_.fetch(base_ + query, {authorization_});
      const long status = response.status;
      if (status == 404 || status == 405 || status == 410 || status == 501) return {};
      Json reply = llm::parse_leniently(response.body);
      if (status == 200 && reply.is_object()) return reply;
      if (status == 401 || status == 403)
        refuse(query, "it refuses the keys. Check them, and the region in LANGFUSE_BASE_URL");
      const bool may_pass = status == 429 || ((status == 0 || status >= 500) &&
                                              ++failures < kMostFailures && !response.is_hopeless);
      const auto delay = std::max<std::chrono::milliseconds>(
          llm::diagnose(response, reply)
              .value_or(llm::Trouble{})
              .delay.value_or(status == 429 ? 10s : 250ms * (1 << failures)),
          100ms);
      if (!may_pass || (waited += delay) > kLongestWait)
        refuse(query, status == 0 ? response.body : fmt::format("status {}", status));
      if (delay >= 5s) reporter_.note(fmt::format("Langfuse asks to wait {} s.", delay / 1s));
      std::this_thread::sleep_for(delay);
    }
  }

  void add(Json& record) {
    Spans spans;
    if (record.is_object()) kLangfuse.read(record, spans);
    for (const Span& span : spans) traffic_.add(span);
  }

  [[noreturn]] void refuse(const std::string& query, const std::string& why) const {
    throw OutsideError("cannot read {} from Langfuse at {}: {}", query.substr(0, query.find('?')),
                       llm::host_of(base_), why);
  }

 private:
  Traffic& traffic_;
  Reporter& reporter_;
  llm::Http http_{2min, kLargestPage};
  std::string base_;
  std::string authorization_;
};

}  // namespace

void pull_from_langfuse(Time since, Traffic& traffic, Reporter& reporter) {
  Api api(traffic, reporter);
  const std::string from = url_encoded(to_rfc3339(since));
  const auto add = [&](Json& record) { api.add(record); };
  if (api.for_each_item("/v2/"
                        "observations?limit=500&fields=core,basic,io,metadata,model,prompt,trace_"
                        "context&fromStartTime=" +
                            from,
                        add)) {
    if (!api.for_each_item("/v3/scores?limit=100&fields=subject,details&fromTimestamp=" + from,
                           add) &&
        !api.for_each_item("/v2/scores?limit=100&fromTimestamp=" + from, add))
      api.refuse("/v3/scores", "it has no such endpoint");
    return;
  }
  // The old list has only the ids of a trace's parts. Oldest first, so that new traces shift no
  // page.
  const bool is_there = api.for_each_item(
      "/traces?limit=100&fields=core&orderBy=timestamp.asc&fromTimestamp=" + from,
      [&](const Json& listed) {
        Json trace = api.get("/traces/" + url_encoded(llm::text_at(listed, "/id")));
        api.add(trace);
      });
  if (!is_there)
    api.refuse("/traces", "it has neither generation of the API. Check LANGFUSE_BASE_URL");
}

}  // namespace goldsmith::traces
