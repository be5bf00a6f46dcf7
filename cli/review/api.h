#pragma once

#include <map>

#include "dataset/review/sitting.h"
#include "schema/json.h"

namespace goldsmith::cli {

// What the page asks, by name, with its parameters as a JSON object. Throws InputError.
Json answer(dataset::Sitting& sitting, const std::string& name, const Json& parameters);

}  // namespace goldsmith::cli
