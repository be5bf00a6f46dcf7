#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace goldsmith::generator {

// Liquid, Jinja, Hugo and MDX tags break Markdown's links, yet are real content inside code. So
// they are masked before parsing, then resolved in prose and restored in code.
class TemplateTags {
 public:
  std::string mask(std::string_view source);

  [[nodiscard]] std::string in_prose(std::string_view masked) const;
  [[nodiscard]] std::string in_code(std::string_view masked) const;

 private:
  struct Tag {
    std::string source;
    std::string prose;
  };

  [[nodiscard]] std::string unmask(std::string_view masked, std::string Tag::* form) const;

  std::vector<Tag> tags_;
};

}  // namespace goldsmith::generator
