#pragma once

#include <mutex>

#include "scoring/traffic/shifts.h"
#include "scoring/traffic/trend.h"

namespace goldsmith::scoring {

inline constexpr std::size_t kMostValues = 200;  // Of a setting. With more, it is some kind of id.

struct Sample {
  std::size_t trace;
  Time time;
  float value;
};

struct Series {
  Curve curve;
  std::vector<Sample> samples;
};

struct Setting {
  std::vector<std::string> values;
  std::vector<std::size_t> first_traces;  // One that has each value.
  std::vector<Sample> samples;            // Of numbers in `values`.
};

// All that is kept of the traces.
class Tally {
 public:
  Tally(const std::vector<traces::Condition>& conditions, bool is_lexical)
      : conditions_(conditions), is_lexical_(is_lexical) {}

  // From any thread.
  void add(std::size_t number, const traces::Trace& trace, const Grade& grade);

  std::size_t traces = 0;
  std::size_t without_time = 0;
  std::map<std::string, Series> series;
  std::map<std::string, Setting> settings;

 private:
  const std::vector<traces::Condition>& conditions_;
  bool is_lexical_;
  std::mutex mutex_;
};

std::vector<Point> points_of(const std::vector<Sample>& samples, Time start,
                             std::chrono::minutes period);

}  // namespace goldsmith::scoring
