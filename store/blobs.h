#pragma once

#include <string>
#include <string_view>
#include <vector>

struct git_repository;

namespace goldsmith::store {

struct Blob {
  std::string id;
  std::string_view content;
};

// Stores distinct blobs durably.
void write_blobs(git_repository* repository, std::vector<Blob> blobs);

}  // namespace goldsmith::store
