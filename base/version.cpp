#include "base/version.h"

namespace goldsmith {

std::string_view version() { return GOLDSMITH_VERSION; }

}  // namespace goldsmith
