#include "support/archive.h"

#include <gtest/gtest.h>
#include <zip.h>

namespace goldsmith {

void write_archive(const fs::path& path, const Files& parts) {
  fs::create_directories(fs::absolute(path).parent_path());
  zip_t* archive = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
  ASSERT_NE(archive, nullptr);
  for (const auto& [name, bytes] : parts)
    zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0),
                 0);
  ASSERT_EQ(zip_close(archive), 0);
}

}  // namespace goldsmith
