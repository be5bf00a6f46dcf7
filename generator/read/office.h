#pragma once

#include <zip.h>

#include <string>

#include "base/files.h"
#include "generator/read/xml.h"

namespace goldsmith::generator {

// A DOCX or XLSX file: a zip archive of XML parts.
class OfficeFile {
 public:
  // `extension` is "docx" or "xlsx". Throws InputError if it is not an archive.
  OfficeFile(const fs::path& path, const std::string& extension);

  // The part's root, which lives as long as this does. Null if it is absent or not XML.
  xml::Node part(const std::string& name);
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  Owned<zip_t, zip_discard> archive_;
  std::string type_;
  std::vector<xml::Document> parts_;
};

}  // namespace goldsmith::generator
