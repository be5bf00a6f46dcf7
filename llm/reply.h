#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "llm/model.h"
#include "schema/json.h"

namespace goldsmith::llm {

inline constexpr std::string_view kPromptTooLong = "the prompt is too long for the model";

// The JSON object that was asked for, or the reason that there is none.
struct Reply {
  std::shared_ptr<const Json> json;
  std::string failure;
};

// Finds the object in what the model said, past any reasoning or code fence, and checks it against
// the schema. Cut-off JSON is never repaired.
Reply read_reply(const Completion& completion, const std::string& schema);

}  // namespace goldsmith::llm
