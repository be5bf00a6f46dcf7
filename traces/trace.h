#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "schema/row.h"
#include "traces/time.h"

namespace goldsmith::traces {

struct Passage {
  std::string doc;
  std::string text;
};

// A user's feedback, or what some evaluator recorded.
struct Score {
  std::string name;
  std::string value;  // A number or a label.
  bool is_feedback = false;
  bool is_complaint = false;
};

// A value that is known to be personal, wherever it stands.
struct Personal {
  std::string kind;  // The name of its placeholder.
  std::string value;
};

// One question put to the application, whatever tool recorded it. A part that is absent or empty
// was not recorded.
struct Trace {
  std::string id;
  std::optional<Time> time;
  std::string question;
  std::vector<Turn> history;
  std::vector<Turn> earlier;  // Of other traces in its conversation; the model may not have had it.
  std::optional<std::vector<Passage>> retrieved;
  std::optional<std::vector<std::string>> context;
  std::optional<std::string> answer;
  std::string correction;
  std::string comment;  // The user's.
  std::string error;
  std::string erring_stage;
  std::vector<Score> scores;
  std::map<std::string, std::string> config;
  std::map<std::string, std::string> metadata;  // Only what the user listed.
  std::vector<Personal> personal;
  std::string background;  // Text that is never kept, but may give away the user's name.
};

}  // namespace goldsmith::traces
