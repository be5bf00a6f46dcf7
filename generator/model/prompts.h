#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "schema/names.h"

namespace goldsmith::generator {

// The text files of prompts/, built in. A file of the same name in the user's folder replaces one.
class Prompts {
 public:
  // Throws InputError if the folder holds none of them, or one that lacks a part that it needs.
  explicit Prompts(const fs::path& folder = {});

  // Changes with any of the texts.
  [[nodiscard]] std::string version() const;

  // Fills each {{name}} in one pass, so that a value can never smuggle in another.
  using Values = std::map<std::string_view, std::string>;
  [[nodiscard]] std::string fill(const std::string& file, const Values& values) const;

  // The line of kinds.txt for this kind.
  [[nodiscard]] std::string_view request_for(Kind kind) const;
  [[nodiscard]] std::vector<std::string_view> forms() const;

 private:
  std::map<std::string, std::string> texts_;
};

}  // namespace goldsmith::generator
