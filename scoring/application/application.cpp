#include "scoring/application/application.h"

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"
#include "llm/caller.h"
#include "llm/provider.h"
#include "text/values.h"

namespace goldsmith::scoring {
namespace {

constexpr std::string_view kFields =
    "id question history contexts answer retrieved retrieved.text retrieved.doc context";
constexpr std::uint64_t kLongestWait = 86'400;

// "choices.0.text" is /choices/0/text.
std::string pointer_to(const std::string& path) {
  return "/" + replace_all(replace_all(replace_all(path, "~", "~0"), "/", "~1"), ".", "/");
}

}  // namespace

Application::Application(Target target) : target_(std::move(target)) {
  if (target_.url.empty() == target_.command.empty())
    throw InputError("name your application with either --url or --command");
  if (!target_.url.empty() && !target_.url.starts_with("http://") &&
      !target_.url.starts_with("https://"))
    throw InputError("--url must start with http:// or https://");
  llm::Limits{target_.concurrency}.check();
  if (target_.timeout_seconds < 1 || target_.timeout_seconds > kLongestWait)
    throw InputError("--timeout: give from 1 to {} seconds", kLongestWait);
  if (!target_.body.empty() && !llm::parse_leniently(target_.body).is_object())
    throw InputError("--body: write a JSON object");
  for (const std::string& header : target_.headers) {
    if (!contains(header, ":") || header.find_first_of("\r\n") != std::string::npos)
      throw InputError("--header: write 'Name: value' on one line");
  }
  for (const std::string& mapping : target_.mappings) {
    const std::string field = mapping.substr(0, mapping.find('='));
    if (field == mapping || !one_of(field, kFields))
      throw InputError("--map {}: write FIELD=PATH, with one of: {}", mapping,
                       replace_all(kFields, " ", ", "));
    paths_[field] = mapping.substr(field.size() + 1);
  }
}

std::string Application::identity() const {
  return join({target_.url, target_.command, target_.body, join(target_.mappings, "\n")}, "\n");
}

std::string Application::path_of(const std::string& field) const {
  const auto mapped = paths_.find(field);
  return mapped == paths_.end() ? field : mapped->second;
}

Json Application::request_for(const Case& tested, const std::vector<std::string>* contexts) const {
  Json request = target_.body.empty() ? Json::object() : parse_json(target_.body);
  const auto put = [&](const std::string& field, const Json& value) {
    try {
      if (!path_of(field).empty()) request[Json::json_pointer(pointer_to(path_of(field)))] = value;
    } catch (const Json::exception&) {
      throw InputError("--map: {} has no place at '{}' in the request", field, path_of(field));
    }
  };
  // The id of a fixture does not give away which one it is.
  put("id", tested.row.id);
  put("question", tested.row.question);
  if (!tested.row.history.empty()) put("history", Json(tested.row)["history"]);
  if (contexts != nullptr) put("contexts", *contexts);
  return request;
}

Json Application::result_of(const Json& reply) const {
  Json result = Json::object();
  for (const char* field : {"retrieved", "context", "answer"}) {
    if (const Json& part = llm::at(reply, pointer_to(path_of(field))); !part.is_null())
      result[field] = part;
  }
  if (paths_.contains("answer") && !path_of("answer").empty() && !result.contains("answer") &&
      !result.empty())
    throw InputError("the reply has nothing at '{}'", path_of("answer"));
  if (result.empty()) {
    const std::string error = text::as_text(text::member(reply, "error"));
    throw InputError("{}", !error.empty() ? error
                                          : "the reply has no answer, retrieved or context. Say "
                                            "where they are with --map answer=PATH.");
  }
  for (std::size_t i = 0; result.contains("retrieved") && result["retrieved"].is_array() &&
                          i < result["retrieved"].size();
       ++i) {
    Json& item = result["retrieved"][i];
    for (const std::string part : {"text", "doc"}) {
      if (!paths_.contains("retrieved." + part) || !item.is_object()) continue;
      const Json value = llm::at(item, pointer_to(path_of("retrieved." + part)));
      if (value.is_null())
        throw InputError("a retrieved item has nothing at '{}'", path_of("retrieved." + part));
      item[part] = value;
    }
  }
  Json line = result;
  line["id"] = "checked";
  result_from(line);
  return result;
}

void Application::ask(const std::vector<Json>& requests, const Replied& replied) const {
  (target_.url.empty() ? ask_command : ask_over_http)(
      target_, requests, [&](std::size_t i, const Json& reply, std::string error) {
        Json result;
        try {
          if (error.empty()) result = result_of(reply);
        } catch (const InputError& fault) {
          error = fault.what();
        }
        replied(i, result, error);
      });
}

}  // namespace goldsmith::scoring
