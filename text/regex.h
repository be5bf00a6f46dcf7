#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace re2 {
class RE2;
}

namespace goldsmith::text {

// The whole match, then each group, as views into the searched text. Empty if nothing matched.
struct Match {
  std::vector<std::string_view> groups;

  explicit operator bool() const { return !groups.empty(); }
  std::string_view operator[](std::size_t group) const { return groups.at(group); }
};

// An RE2 expression, so matching takes linear time on any input. Safe to share between threads.
class Regex {
 public:
  explicit Regex(std::string_view expression);

  [[nodiscard]] bool found_in(std::string_view text) const;
  [[nodiscard]] Match find(std::string_view text, std::size_t from = 0) const;
  [[nodiscard]] std::vector<Match> find_all(std::string_view text) const;

  // `rewrite` may name groups as \1, \2 and so on.
  [[nodiscard]] std::string replace(std::string_view text, std::string_view rewrite) const;
  [[nodiscard]] std::string replace(std::string_view text,
                                    const std::function<std::string(const Match&)>& rewrite) const;

  static std::string quote(std::string_view literal);

 private:
  std::shared_ptr<const re2::RE2> compiled_;
};

// Where `part`, a view into `whole`, begins and ends.
inline std::size_t begin_in(std::string_view whole, std::string_view part) {
  return static_cast<std::size_t>(part.data() - whole.data());
}
inline std::size_t end_in(std::string_view whole, std::string_view part) {
  return begin_in(whole, part) + part.size();
}

}  // namespace goldsmith::text
