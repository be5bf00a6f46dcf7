#pragma once

#include <optional>

#include "dataset/edit/assignment.h"

namespace goldsmith::dataset {

// What a reviewer decides about a row, on the page or in a sheet.
struct Verdict {
  enum class Call : std::uint8_t { none, approve, reject, unanswerable };

  Call call = Call::none;
  std::optional<std::string> question;
  std::optional<std::string> answer;
  std::optional<std::vector<Evidence>> evidence;
  std::optional<bool> must_pass;
  std::string comment;
  std::string reviewer;
};

// The evidence that approving the row would give it: its own, or what was proposed in its place.
std::vector<Evidence> evidence_on_approval(const Row& row);

// The verdict as `goldsmith edit` would be told it. Throws InputError if it cannot hold.
std::vector<Assignment> assignments_for(const Verdict& verdict, const Row& row);

// The statuses of rows that wait for a verdict.
inline const std::vector<Status> kAwaiting{Status::draft, Status::needs_label, Status::stale};

// Higher for a row that is likelier to be wrong.
int doubt_about(const Row& row);

// "Review 5 rows: 4 approved, 1 rejected", and then who did. It holds no row's text.
std::string review_message(const std::vector<std::pair<Status, Row>>& decided);

}  // namespace goldsmith::dataset
