#pragma once

#include "scoring/traffic/tally.h"

namespace goldsmith::scoring {

// Adds the changes of one setting to the trend. `shown` gives the redacted text of a value.
void find_changes(const std::string& key, const Setting& setting,
                  const std::function<std::string(std::size_t)>& shown, Trend& trend);

// The changes that coincide with a step of the series, the likeliest first.
std::vector<Change> causes_of(const Step& step, const Series& series,
                              const std::vector<Change>& changes);

}  // namespace goldsmith::scoring
