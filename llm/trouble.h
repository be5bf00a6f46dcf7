#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "llm/http.h"
#include "llm/provider.h"

namespace goldsmith::llm {

// Why a response holds no completion, and what to do about it.
struct Trouble {
  enum class Cure : std::uint8_t {
    retry,
    slow_down,      // Every request waits, and fewer run at once.
    await_loading,  // A local server is still loading its model.
    rename_cap,     // The server knows the output cap by its other name.
    loosen_mode,    // It does not take this way of asking for JSON.
    shrink,         // The prompt does not fit.
    skip,           // This item is lost.
    stop,           // Every request would fail alike.
  };

  Cure cure = Cure::retry;
  std::string message;
  std::optional<std::chrono::milliseconds> delay;  // What the server asked for.
};

// nullopt if neither the status nor the body reports an error. Providers disagree on its shape,
// and some report one with status 200.
std::optional<Trouble> diagnose(const Response& response, const Json& body);

}  // namespace goldsmith::llm
