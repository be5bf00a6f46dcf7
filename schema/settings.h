#pragma once

#include <string>
#include <string_view>

namespace goldsmith {

inline constexpr std::string_view kSettingsFile = "goldsmith.toml";

struct Settings {
  double holdout_share = 0.2;
};

// Throws InputError for bad TOML, a bad value, or a format newer than this build.
Settings parse_settings(std::string_view toml);
std::string to_toml(const Settings& settings);

}  // namespace goldsmith
