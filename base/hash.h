#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace goldsmith {

// Lower-case hexadecimal. For identities that are stored.
std::string sha256(std::string_view bytes);

// XXH3, whose values are the same on every machine and in every release.
std::uint64_t stable_hash(std::string_view bytes, std::uint64_t seed = 0);

}  // namespace goldsmith
