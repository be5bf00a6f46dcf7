#include "generator/read/office.h"

#include "base/error.h"

namespace goldsmith::generator {

OfficeFile::OfficeFile(const fs::path& path, const std::string& extension)
    : archive_(zip_open(path.c_str(), ZIP_RDONLY, nullptr)),
      type_(extension == "docx" ? "DOCX" : "XLSX") {
  if (archive_) return;
  // Office wraps an encrypted file in the compound format of the old .doc and .xls.
  if (read_file(path).starts_with("\xD0\xCF\x11\xE0"))
    throw InputError("it is encrypted, or in the old .{} format", extension.substr(0, 3));
  fail("not a zip archive");
}

void OfficeFile::fail(const std::string& cause) const {
  throw InputError("it is a broken {} file: {}", type_, cause);
}

xml::Node OfficeFile::part(const std::string& name) {
  constexpr std::size_t kLargestPart = std::size_t{64} << 20U;
  zip_stat_t entry;
  if (zip_stat(archive_.get(), name.c_str(), 0, &entry) != 0) return nullptr;
  if (entry.size > kLargestPart)
    throw InputError("it unpacks to more than {} MB of text", kLargestPart >> 20U);
  const Owned<zip_file_t, zip_fclose> file(zip_fopen(archive_.get(), name.c_str(), 0));
  std::string bytes(entry.size, '\0');
  if (!file || zip_fread(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes))
    fail("cannot unpack " + name);
  const xml::Document& part = parts_.emplace_back(xml::parse_xml(bytes));
  return part ? xmlDocGetRootElement(part.get()) : nullptr;
}

}  // namespace goldsmith::generator
