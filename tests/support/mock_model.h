#pragma once

#include <cstdio>
#include <nlohmann/json.hpp>

#include "schema/json.h"
#include "support/workspace.h"

namespace goldsmith {

// A workspace with mock_model.py serving on loopback.
class WithMockModel : public Workspace {
 protected:
  void SetUp() override;
  void TearDown() override;

  // Responses for the next requests: {"status", "headers", "body"}, or {"say"} for a model's words.
  // "when" limits a step to prompts with that text, and "always" keeps it in force.
  static void script(std::string_view steps) { write("script.json", steps); }
  static std::vector<Json> requests();
  static void answer_batch(const std::string& from, const std::string& to);

  std::string url_;

 private:
  std::FILE* server_ = nullptr;
};

}  // namespace goldsmith
