#pragma once

#include <cstddef>
#include <string>

#include "dataset/admission.h"
#include "dataset/corpus/locator.h"
#include "dataset/import/import.h"
#include "schema/json.h"

namespace goldsmith::dataset {

struct Prepared {
  Applicant applicant;
  std::size_t quotes_anchored = 0;
  std::size_t quotes_not_found = 0;
};

// Anchors an outside row's quotes, tells whole passages from exact evidence, and fills in its
// provenance. Throws InputError if the row is invalid.
Prepared prepare(GivenRow given, const Locator& corpus, const ImportOptions& options,
                 const std::string& run);

}  // namespace goldsmith::dataset
