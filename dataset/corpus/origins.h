#pragma once

#include <map>
#include <span>
#include <string>

#include "base/files.h"
#include "schema/document.h"

namespace goldsmith::dataset {

// Where this clone last read each document from. A dataset stores only the folder's name, which
// two projects' docs/ share, and a path on one machine has no place in a commit.
class Origins {
 public:
  explicit Origins(const fs::path& private_folder);

  // Throws InputError if the document would replace one whose own file is still somewhere else.
  void require_same(const Document& updated) const;
  // Empty if this clone never read it.
  [[nodiscard]] fs::path file_of(const std::string& doc) const;
  void record(std::span<const Document> documents);

 private:
  fs::path file_;
  std::map<std::string, std::string> paths_;
};

}  // namespace goldsmith::dataset
