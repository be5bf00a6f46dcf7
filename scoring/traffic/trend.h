#pragma once

#include <chrono>

#include "scoring/traffic/assessment.h"
#include "traces/feedback.h"

namespace goldsmith::scoring {

using traces::Time;

// A change of configuration that the traces show, or an entry of an events file.
struct Change {
  Time time;
  std::chrono::microseconds window{};  // It may have taken effect this much later.
  std::string setting;                 // Empty for an event.
  std::string from;
  std::string to;  // For an event, its description.

  [[nodiscard]] std::string describe() const;
};

// A time and a description in each record of CSV or JSON. Throws InputError.
std::vector<Change> read_events(const fs::path& file, const std::string& encoding);

struct Turning {
  Time time;
  double before = 0;
  double after = 0;
  bool is_slide = false;
  std::vector<Change> causes;  // Those that coincide with it, the likeliest first.
};

struct Curve {
  std::string group;  // "retrieval", "generation" or "outcome".
  std::string name;
  bool lower_is_better = false;
  bool is_estimate = false;
  std::size_t traces = 0;
  double mean = 0;
  std::vector<std::optional<double>> means;  // For each period.
  std::vector<Turning> turnings;
};

struct Trend {
  std::size_t traces = 0;
  std::size_t without_time = 0;
  Time start;  // Of the first period.
  Time end;    // Of the last trace.
  std::chrono::minutes period{};
  std::vector<Curve> curves;
  std::vector<Change> changes;

  [[nodiscard]] bool has_slide() const;
};

// Throws InputError if too few traces have a time and something to grade.
Trend trend_of(Assessment& assessment, std::size_t traces, const traces::Redactor& redactor,
               const std::vector<traces::Condition>& conditions, std::vector<Change> events,
               bool is_lexical, Reporter& reporter);

}  // namespace goldsmith::scoring
