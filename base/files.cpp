#include "base/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "base/error.h"

namespace goldsmith {
namespace {

[[noreturn]] void fail(std::string_view action, const fs::path& path) {
  throw OutsideError("cannot {} {}: {}", action, path.string(),
                     std::generic_category().message(errno));
}

void write_all(const Descriptor& file, std::string_view bytes, const fs::path& path) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(file.get(), bytes.data(), bytes.size());
    if (written < 0) fail("write", path);
    bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

}  // namespace

Descriptor::Descriptor(const fs::path& path, int flags)
    : number_(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {
  if (number_ < 0) fail("open", path);
}

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

std::string read_file(const fs::path& path) {
  const Descriptor file(path, O_RDONLY);
  struct stat status{};
  if (::fstat(file.get(), &status) != 0) fail("read", path);
  std::string bytes(static_cast<std::size_t>(status.st_size), '\0');
  std::size_t filled = 0;
  while (filled < bytes.size()) {
    const ssize_t count = ::read(file.get(), &bytes[filled], bytes.size() - filled);
    if (count < 0) fail("read", path);
    if (count == 0) break;
    filled += static_cast<std::size_t>(count);
  }
  bytes.resize(filled);
  return bytes;
}

void replace_file(const fs::path& path, std::string_view bytes, const fs::path& scratch,
                  Sync sync) {
  const Descriptor file(scratch, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW);
  try {
    write_all(file, bytes, path);
    if (sync == Sync::now && ::fsync(file.get()) != 0) fail("flush", path);
    if (::rename(scratch.c_str(), path.c_str()) != 0) fail("write", path);
  } catch (const OutsideError&) {
    ::unlink(scratch.c_str());
    throw;
  }
  if (sync == Sync::now) sync_path(fs::absolute(path).parent_path());
}

void write_user_file(const fs::path& path, std::string_view bytes) {
  if (fs::is_other(fs::status(path)) || path.native().starts_with("/dev/")) {
    write_all(Descriptor(path, O_WRONLY | O_APPEND), bytes, path);
    return;
  }
  const fs::path target = fs::weakly_canonical(fs::absolute(path));
  if (fs::is_directory(target)) throw InputError("cannot write {}: it is a folder", path.string());
  if (!fs::is_directory(target.parent_path())) {
    throw InputError("cannot write {}: its folder does not exist", path.string());
  }
  replace_file(target, bytes, target.parent_path() / fmt::format(".goldsmith-{}", ::getpid()),
               Sync::now);
}

void sync_path(const fs::path& path) {
  if (::fsync(Descriptor(path, O_RDONLY).get()) != 0) fail("flush", path);
}

void sync_file_system(const fs::path& path) {
  if (::syncfs(Descriptor(path, O_RDONLY).get()) != 0) fail("flush", path);
}

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

}  // namespace goldsmith
