#pragma once

#include "generator/read/folders.h"

namespace goldsmith::dataset {

// Reads the documents, and says what was skipped. Throws InputError if there is none.
generator::Reading read_documents(const std::vector<fs::path>& paths,
                                  const ReaderSettings& settings, Reporter& reporter);

}  // namespace goldsmith::dataset
