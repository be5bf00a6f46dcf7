#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "traces/trace.h"

namespace goldsmith::traces {

// True and false are 1 and 0. Nullopt for any other word.
std::optional<double> number_in(std::string_view value);

// The scale that all feedback of one name shows, which tells a thumb's 1 from one star.
class Scale {
 public:
  void add(double value);
  [[nodiscard]] bool is_low(double value) const;

 private:
  bool has_negatives_ = false;
  std::array<std::size_t, 4> counts_{};  // Up to 1, 5 and 10, and above.
};

// Whether a user's feedback is a complaint.
bool is_negative(std::string_view value, const Scale& scale);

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
