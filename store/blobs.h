#pragma once

#include <string>
#include <string_view>
#include <vector>

struct git_repository;

namespace goldsmith::store {

// Stores the contents durably as git blobs.
void write_blobs(git_repository* repository, const std::vector<std::string_view>& contents);

}  // namespace goldsmith::store
