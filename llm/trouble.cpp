#include "llm/trouble.h"

#include <curl/curl.h>
#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "text/regex.h"
#include "text/unicode.h"

namespace goldsmith::llm {
namespace {

using Cure = Trouble::Cure;

const Json& error_in(const Json& body) {
  const Json& root = body.is_array() ? at(body, "/0") : body;  // Gemini wraps it in an array.
  if (!at(root, "/error").is_null()) return at(root, "/error");
  return text_at(root, "/object") == "error" ? root : at(root, "/choices/0/error");
}

std::optional<std::chrono::milliseconds> delay_asked(const Response& response,
                                                     const std::string& error) {
  static const text::Regex kNumber(R"(^\d+(?:\.\d+)?$)");
  static const text::Regex kRetryDelay(R"re("retryDelay":"([\d.]+)s")re");
  const auto header = [&](const char* name) {
    const auto found = response.headers.find(name);
    return found == response.headers.end() ? "" : found->second;
  };
  const auto after = [](double milliseconds) {
    return std::chrono::milliseconds(static_cast<long>(std::clamp(milliseconds, 0.0, 1e9)));
  };
  const auto number = [](const std::string& text) { return std::strtod(text.c_str(), nullptr); };
  const std::string retry_after = header("retry-after");
  if (kNumber.found_in(header("retry-after-ms"))) return after(number(header("retry-after-ms")));
  if (kNumber.found_in(retry_after)) return after(1000 * number(retry_after));
  if (const std::time_t date = curl_getdate(retry_after.c_str(), nullptr); date > 0) {
    return after(1000 * std::difftime(date, std::time(nullptr)));
  }
  if (const text::Match delay = kRetryDelay.find(error))
    return after(1000 * number(std::string(delay[1])));
  return std::nullopt;
}

// `said` is the whole error in lower case.
Cure cure_for(long status, const std::string& said, bool has_delay) {
  static const text::Regex kNoMoney(
      "insufficient_quota|credit_balance_exhausted|spend_limit|usage_limit_exceeded|usage "
      "limits|credit balance is too low|perday");
  static const text::Regex kBadKey("api[_ ]key[_ ](?:not valid|invalid|expired)|valid api key");
  static const text::Regex kFiltered("content_filter|responsibleaipolicy|moderation|flagged");
  static const text::Regex kTooLong(
      "context[_ ](?:length|size|window)|prompt is too long|physical batch size|request too large");
  static const text::Regex kJsonMode(
      R"(response_format|json_schema|json_object|output_config|tool_choice|schema|\bformat\b|\btools?\b|structured output)");
  if (kNoMoney.found_in(said) || kBadKey.found_in(said)) return Cure::stop;
  if ((status == 400 || status == 403) && kFiltered.found_in(said)) return Cure::skip;
  if (status == 500 && contains(said, "context size"))
    return Cure::slow_down;  // llama.cpp's shared cache.
  if (status == 413 || kTooLong.found_in(said)) return Cure::shrink;
  if (status == 429 || (status == 402 && has_delay)) return Cure::slow_down;
  if (status == 503 && contains(said, "loading")) return Cure::await_loading;
  if (status == 408 || status == 409 || (status >= 500 && status != 501)) return Cure::retry;
  if (status != 400 && status != 422) return Cure::stop;
  if (contains(said, "max_tokens") || contains(said, "max_completion_tokens"))
    return Cure::rename_cap;
  return kJsonMode.found_in(said) ? Cure::loosen_mode : Cure::skip;
}

}  // namespace

std::optional<Trouble> diagnose(const Response& response, const Json& body) {
  if (response.status == 0)
    return Trouble{response.is_hopeless ? Cure::stop : Cure::retry, response.body};
  const Json& error = error_in(body);
  long status = response.status;
  if (status / 100 == 2) {
    if (error.is_null() && text_at(body, "/choices/0/finish_reason") != "error")
      return std::nullopt;
    const std::size_t code = count_at(error, "/code");
    status = code >= 400 && code < 600 ? static_cast<long>(code) : 502;
  }
  const std::string whole = error.is_null() ? body.dump() : error.dump();
  const std::string message =
      error.is_string() ? error.get<std::string>() : text_at(error, "/message");
  Trouble trouble{.message = fmt::format("HTTP {}{}{}", status, message.empty() ? "" : ": ",
                                         text::shorten(text::single_line(message), 300)),
                  .delay = delay_asked(response, whole)};
  trouble.cure = cure_for(status, ascii_lower(whole), trouble.delay.has_value());
  return trouble;
}

}  // namespace goldsmith::llm
