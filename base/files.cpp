#include "base/files.h"

#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "base/error.h"

namespace goldsmith {
namespace {

constexpr std::size_t kLargestFile = std::size_t{1} << 30U;

[[noreturn]] void fail(std::string_view action, const fs::path& path) {
  throw OutsideError("cannot {} {}: {}", action, path.string(),
                     std::generic_category().message(errno));
}

[[noreturn]] void too_large(const fs::path& path) {
  throw InputError("{} is over {} GB; split it", path.string(), kLargestFile >> 30U);
}

std::string read_all(const Descriptor& file, const fs::path& path) {
  struct stat status{};
  if (::fstat(file.get(), &status) != 0) fail("read", path);
  if (std::cmp_greater(status.st_size, kLargestFile)) too_large(path);
  // One byte more shows the end of a file. A pipe has no size, so the room grows.
  std::string bytes(static_cast<std::size_t>(status.st_size) + 1, '\0');
  std::size_t filled = 0;
  for (ssize_t count = 1; count > 0; filled += static_cast<std::size_t>(count)) {
    if (filled > kLargestFile) too_large(path);
    if (filled == bytes.size()) bytes.resize(std::max<std::size_t>(2 * filled, 65536));
    count = ::read(file.get(), &bytes[filled], bytes.size() - filled);
    if (count < 0) fail("read", path);
  }
  bytes.resize(filled);
  return bytes;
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

std::string read_file(const fs::path& path) { return read_all(Descriptor(path, O_RDONLY), path); }

std::optional<std::string> read_beneath(const Descriptor& folder, const std::string& path) {
  const open_how how{.flags = O_RDONLY | O_CLOEXEC | O_NONBLOCK,
                     .resolve = RESOLVE_BENEATH | RESOLVE_NO_SYMLINKS};
  const Descriptor file(
      static_cast<int>(::syscall(SYS_openat2, folder.get(), path.c_str(), &how, sizeof how)));
  struct stat status{};
  if (::fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode) ||
      std::cmp_greater(status.st_size, kLargestFile))
    return std::nullopt;
  return read_all(file, path);
}

std::string read_user_file(const fs::path& path) {
  if (path == "-") return read_file("/dev/stdin");
  if (!fs::exists(path)) throw InputError("{} does not exist", path.string());
  if (fs::is_directory(path)) throw InputError("{} is a folder, not a file", path.string());
  return read_file(path);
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

void write_user_folder(const fs::path& path, const Files& files) {
  const fs::path target = (fs::weakly_canonical(fs::absolute(path)) / "").parent_path();
  if (fs::exists(target) && !(fs::is_directory(target) && fs::is_empty(target))) {
    throw InputError("{} exists and is not an empty folder. Remove it, or name another.",
                     path.string());
  }
  const fs::path scratch = target.parent_path() / fmt::format(".goldsmith-{}", ::getpid());
  try {
    fs::create_directories(scratch);
    for (const auto& [name, bytes] : files) {
      fs::create_directories((scratch / name).parent_path());
      write_all(Descriptor(scratch / name, O_WRONLY | O_CREAT | O_EXCL), bytes, path / name);
    }
    sync_file_system(scratch);
    fs::rename(scratch, target);
  } catch (const std::exception&) {
    std::error_code ignored;
    fs::remove_all(scratch, ignored);
    throw;
  }
}

void append_durably(const fs::path& path, std::string_view bytes) {
  const bool is_new = !fs::exists(path);
  if (fs::create_directory(path.parent_path())) sync_path(path.parent_path().parent_path());
  const Descriptor file(path, O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW);
  write_all(file, bytes, path);
  if (::fdatasync(file.get()) != 0) fail("flush", path);
  if (is_new) sync_path(path.parent_path());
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
