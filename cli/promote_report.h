#pragma once

#include "dataset/promote/promote.h"
#include "schema/json.h"

namespace goldsmith::cli {

// A row as it would be stored, `number` counting from 0.
void print_candidate(const Row& row, std::size_t number, std::size_t count);

Json trace_json(const traces::Trace& trace);

struct PromoteReport {
  const dataset::Promotion& plan;
  const std::vector<Row>& rows;  // Those that entered or, in a preview, that would.
  const std::string& commit;
  bool is_preview;
  bool were_shown;
  bool reveal;

  void print_all() const;
  [[nodiscard]] Json json() const;

 private:
  // Before it enters, a row must be seen to be accepted.
  [[nodiscard]] bool hides(const Row& row) const { return row.holdout && !is_preview && !reveal; }
};

}  // namespace goldsmith::cli
