#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "traces/trace.h"

namespace goldsmith::traces {

// True and false are 1 and 0. Nullopt for any other word.
std::optional<double> number_in(std::string_view value);

// Whether a user's feedback is a complaint. `scale` is the range of all feedback of that name,
// which tells a thumb's 1 from one star.
bool is_negative(std::string_view value, std::pair<double, double> scale);

// A condition on a score, as in "helpfulness<0.5" or "verdict=hallucinated".
class Condition {
 public:
  // Throws InputError.
  explicit Condition(const std::string& given);

  [[nodiscard]] const std::string& text() const { return text_; }
  // Whatever its letter case or punctuation.
  [[nodiscard]] bool names(std::string_view score) const;
  [[nodiscard]] bool holds_for(const Score& score) const;

 private:
  std::string text_;
  std::string name_;
  std::string relation_;
  std::string value_;
};

}  // namespace goldsmith::traces
