#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

// Every function throws OutsideError, naming the path, when the system refuses.
namespace goldsmith {

namespace fs = std::filesystem;

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(const fs::path& path, int flags);
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int get() const { return number_; }

 private:
  int number_;
};

std::string read_file(const fs::path& path);

// nullopt unless `path` is a readable plain file below the folder, with no link on the way.
std::optional<std::string> read_beneath(const Descriptor& folder, const std::string& path);

// A file that the user named, or standard input for "-". Throws InputError if there is none.
std::string read_user_file(const fs::path& path);

enum class Sync : std::uint8_t { now, later };

// Writes `scratch` and renames it, so that `path` is always whole: the old bytes or the new.
void replace_file(const fs::path& path, std::string_view bytes, const fs::path& scratch, Sync sync);

// Writes a file that the user named, whole or not at all. A device or a pipe is written in place.
void write_user_file(const fs::path& path, std::string_view bytes);

// Contents by relative path.
using Files = std::map<std::string, std::string>;

// The same for a folder, which must be new or empty.
void write_user_folder(const fs::path& path, const Files& files);

// Creates the file and its folder if need be, and flushes both.
void append_durably(const fs::path& path, std::string_view bytes);

// Flushes one file or folder to the disk.
void sync_path(const fs::path& path);

// Flushes the file system that holds `path`: cheaper than thousands of single flushes.
void sync_file_system(const fs::path& path);

// Whether `path` is `folder` or lies below it. Both must be canonical.
bool is_within(const fs::path& path, const fs::path& folder);

}  // namespace goldsmith
