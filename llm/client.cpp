#include "llm/client.h"

#include "base/error.h"
#include "text/unicode.h"

namespace goldsmith::llm {
namespace {

constexpr std::size_t kBadRepliesTolerated = 10;

}  // namespace

void Client::ask(Request request, Done done) {
  const std::string key = key_of(request);
  if (const auto same = pending_.find(key); same != pending_.end()) {
    same->second.askers.push_back(std::move(done));
    return;
  }
  StageUsage& usage = usage_[request.stage];
  if (const std::optional<Completion> completion = cache_.find(key)) {
    ++usage.cached;
    done(judge(request, key, read_reply(*completion, request.schema)));
    return;
  }
  pending_[key] = {request, {std::move(done)}};
  if (offline_) return;
  caller_.add(std::move(request), [this, key](const std::optional<Completion>& completion,
                                              const std::string& failure) {
    if (completion) cache_.keep(key, *completion);
    const Pending asked = std::move(pending_.extract(key).mapped());
    const Reply reply =
        judge(asked.request, key,
              completion ? read_reply(*completion, asked.request.schema) : Reply{nullptr, failure});
    for (const Done& asker : asked.askers) asker(reply);
  });
}

void Client::ask_in_confidence(Request request, Done done) {
  auto read = [schema = request.schema, done = std::move(done)](
                  const std::optional<Completion>& completion, const std::string& failure) {
    done(completion ? read_reply(*completion, schema) : Reply{nullptr, failure});
  };
  caller_.add(std::move(request), std::move(read));
}

Reply Client::judge(const Request& request, const std::string& key, Reply reply) {
  usage_[request.stage].prompt_characters += text::count_code_points(request.prompt);
  Record& record = records_[request.stage];
  if (reply.json) {
    ++record.good;
    return reply;
  }
  ++usage_[request.stage].rejected[reply.failure];
  if (bears_bad_replies_) {
    if (!offline_) cache_.forget(key);
    return reply;
  }
  record.bad_keys.push_back(key);
  record.last_failure = fmt::format("{} gave no usable reply at the {} stage: {}",
                                    request.model->label(), request.stage, reply.failure);
  if (record.good == 0 && record.bad_keys.size() >= kBadRepliesTolerated && !offline_)
    halt(record.last_failure);
  return reply;
}

void Client::run() {
  caller_.run();
  give_up_after(kBadRepliesTolerated);
}

void Client::give_up_after(std::size_t bad_replies) const {
  for (const auto& [stage, record] : records_) {
    if (record.good > 0 || record.bad_keys.size() < bad_replies) continue;
    // Kept, they would fail the same command again once the server is put right.
    for (const std::string& key : record.bad_keys) cache_.forget(key);
    throw OutsideError("{}. Check the model's name and address, or try a stronger one.",
                       record.last_failure);
  }
}

std::vector<Request> Client::unanswered() const {
  std::vector<Request> requests;
  requests.reserve(pending_.size());
  for (const auto& entry : pending_) requests.push_back(entry.second.request);
  return requests;
}

}  // namespace goldsmith::llm
