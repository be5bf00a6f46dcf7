#pragma once

#include "base/files.h"

namespace goldsmith {

// A zip archive, as DOCX and XLSX files are.
void write_archive(const fs::path& path, const Files& parts);

}  // namespace goldsmith
