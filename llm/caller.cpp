#include "llm/caller.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/hash.h"
#include "base/strings.h"
#include "llm/reply.h"

namespace goldsmith::llm {
namespace {

using namespace std::chrono_literals;
using Cure = Trouble::Cure;

constexpr int kAttempts = 7;
constexpr int kAttemptsAtASilentServer = 3;  // More likely a wrong address than a passing fault.
constexpr auto kLongestDelay = 5min;
constexpr auto kLongestStandstill = 15min;
constexpr std::size_t kLargestOutput = 8192;
constexpr std::size_t kShortestSecret = 8;  // Local servers take dummy keys such as "none".

// Doubles from half a second to a minute. The lot keeps retries from all coming at once.
std::chrono::milliseconds backoff(int failures, std::uint64_t lot) {
  const auto full =
      std::min<std::chrono::milliseconds>(500ms * (1 << std::min(failures - 1, 8)), 60s);
  return full * static_cast<int>(75 + (lot % 26)) / 100;
}

}  // namespace

void Limits::check() const {
  constexpr std::uint64_t kMostInFlight = 512;
  if (concurrency < 1 || concurrency > kMostInFlight)
    throw InputError("--concurrency: give a number from 1 to {}", kMostInFlight);
}

Caller::Server& Caller::server_of(const Model& model) {
  const auto known = servers_.find(&model);
  return known != servers_.end() ? known->second
                                 : servers_[&model] = {model.provider->endpoint(model)};
}

void Caller::add(Request request, Done done) {
  const bool is_capped = limits_.max_calls != UINT64_MAX || limits_.max_tokens != UINT64_MAX;
  // Near the end of an uncapped run, order of arrival keeps the pipeline fullest.
  const bool goes_first = is_running_ && (is_capped || waiting_.size() > 4 * limits_.concurrency);
  waiting_.insert(goes_first ? waiting_.begin() : waiting_.end(),
                  {std::move(request), std::move(done)});
}

void Caller::halt(const std::string& reason) {
  if (halted_by_.empty()) halted_by_ = reason;
}

void Caller::stop(const Model& model, const std::string& reason) {
  if (fatal_.empty())
    fatal_ = fmt::format("{} at {}: {}", model.label(), host_of(model.base_url), reason);
  halt(fatal_);
}

void Caller::run() {
  is_running_ = true;
  last_answer_ = Clock::now();
  while (http_.in_flight() > 0 || (!waiting_.empty() && halted_by_.empty())) {
    while (send_next()) {
    }
    if (http_.in_flight() > 0 || halted_by_.empty()) http_.wait(20ms);
  }
  is_running_ = false;
  waiting_.clear();
  if (!fatal_.empty()) {
    throw OutsideError("{}\nThe replies so far are kept: the same command goes on from here.",
                       fatal_);
  }
}

bool Caller::send_next() {
  const Clock::time_point now = Clock::now();
  if (!halted_by_.empty() || http_.in_flight() >= width_ || now < quiet_until_) return false;
  const auto next =
      std::ranges::find_if(waiting_, [now](const Call& call) { return call.not_before <= now; });
  if (next == waiting_.end()) return false;

  const Model& model = *next->request.model;
  const Server& server = server_of(model);
  std::string body = model.provider->body(next->request, server.dialect).dump();
  // No tokeniser makes more tokens than bytes, so the cap holds whatever the reply.
  const std::uint64_t most = body.size() + server.dialect.output_cap;
  if (calls_ >= limits_.max_calls ||
      most > limits_.max_tokens - std::min(tokens_, limits_.max_tokens)) {
    if (http_.in_flight() == 0)
      halt(calls_ >= limits_.max_calls ? "--max-calls was reached" : "--max-tokens was reached");
    return false;
  }
  // Near the cap, one request at a time: each reply's follow-ups then get their turn first.
  if (limits_.max_calls - calls_ <= 3 * http_.in_flight()) return false;
  ++calls_;
  tokens_ += most;
  ++usage_[next->request.stage].calls;
  http_.post(
      server.endpoint.url, server.endpoint.headers, std::move(body),
      [this, most, call = std::move(*next), dialect = server.dialect](Response response) mutable {
        tokens_ -= most;
        receive(std::move(call), dialect, std::move(response));
      });
  waiting_.erase(next);
  return true;
}

void Caller::receive(Call call, const Dialect& dialect, Response response) {
  const Model& model = *call.request.model;
  Server& server = server_of(model);
  server.has_answered = server.has_answered || response.status != 0;
  const std::string& key = server.endpoint.key;
  if (key.size() >= kShortestSecret) response.body = replace_all(response.body, key, "[key]");

  const Json body = parse_leniently(response.body);
  if (const std::optional<Trouble> trouble = diagnose(response, body)) {
    treat(std::move(call), dialect, *trouble);
  } else if (std::optional<Completion> completion = model.provider->completion(body)) {
    complete(std::move(call), dialect, std::move(*completion));
  } else {
    call.done(std::nullopt, "the response holds no reply");
  }
}

void Caller::complete(Call call, const Dialect& dialect, Completion completion) {
  Server& server = server_of(*call.request.model);
  last_answer_ = Clock::now();
  width_ = std::min(width_ + 1, limits_.concurrency);

  Tokens& tokens = completion.tokens;
  const std::size_t expected = estimate_tokens(call.request.prompt.size());
  if (tokens.input > 0 && 3 * tokens.input < expected && !std::exchange(server.was_doubted, true)) {
    reporter_.note(fmt::format(
        "The server counted {} tokens in a prompt of about {}, so it may be cutting prompts. "
        "For Ollama, use ollama:NAME.",
        tokens.input, expected));
  }
  if (tokens.input + tokens.output == 0)
    tokens = {expected, estimate_tokens(completion.text.size())};
  tokens_ += tokens.input + tokens.output;
  usage_[call.request.stage].tokens.input += tokens.input;
  usage_[call.request.stage].tokens.output += tokens.output;

  if (completion.end == Completion::End::cut_off && dialect.output_cap < kLargestOutput) {
    server.dialect.output_cap = kLargestOutput;  // A model that reasons needs it every time.
    waiting_.push_front(std::move(call));
    return;
  }
  call.done(completion, "");
}

bool Caller::adapt(const Model& model, const Dialect& used, Cure cure) {
  Dialect& dialect = server_of(model).dialect;
  if (dialect != used) return true;  // Another request has met the same refusal.
  if (cure == Cure::rename_cap && model.provider == &kOpenAi && !dialect.other_cap_name) {
    dialect.other_cap_name = true;
    reporter_.note(model.label() + " knows the output cap by its other name. Using that.");
  } else if (cure == Cure::loosen_mode && dialect.mode != Dialect::Mode::prompt_only) {
    dialect.mode = dialect.mode == Dialect::Mode::schema ? Dialect::Mode::fallback
                                                         : Dialect::Mode::prompt_only;
    reporter_.note(model.label() + " refused that way of asking for JSON. Trying a looser one.");
  }
  return dialect != used;
}

void Caller::treat(Call call, const Dialect& dialect, const Trouble& trouble) {
  const Model& model = *call.request.model;
  const Clock::time_point now = Clock::now();
  const auto delay =
      trouble.delay.value_or(backoff(call.failures + 1, stable_hash(call.request.prompt)));
  switch (trouble.cure) {
    case Cure::rename_cap:
    case Cure::loosen_mode:
      if (adapt(model, dialect, trouble.cure)) break;
      [[fallthrough]];
    case Cure::skip:
    case Cure::shrink:
      call.done(std::nullopt,
                trouble.cure == Cure::shrink ? std::string(kPromptTooLong) : trouble.message);
      return;
    case Cure::stop:
      stop(model, trouble.message);
      break;
    case Cure::slow_down:
      if (now >= quiet_until_) width_ = std::max<std::uint64_t>(1, width_ / 2);
      quiet_until_ = std::max(quiet_until_, now + delay);
      call.failures += trouble.delay ? 0 : 1;
      break;
    case Cure::await_loading:
      quiet_until_ = now + trouble.delay.value_or(500ms);
      break;
    case Cure::retry:
      call.not_before = now + delay;
      if (++call.failures < (server_of(model).has_answered ? kAttempts : kAttemptsAtASilentServer))
        break;
      // If others were answered meanwhile, the fault is this item's.
      if (now - last_answer_ < delay / 2 && server_of(model).has_answered) {
        call.done(std::nullopt, trouble.message);
        return;
      }
      stop(model, trouble.message);
  }
  if (delay > kLongestDelay)
    stop(model, fmt::format("{} (it asks for a wait of {} s)", trouble.message, delay / 1s));
  if (now - last_answer_ > kLongestStandstill) stop(model, trouble.message);
  waiting_.push_front(std::move(call));
}

}  // namespace goldsmith::llm
