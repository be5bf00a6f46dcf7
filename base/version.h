#pragma once

#include <string_view>

namespace goldsmith {

std::string_view version();

}  // namespace goldsmith
