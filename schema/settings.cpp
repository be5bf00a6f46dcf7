#include "schema/settings.h"

#include <toml++/toml.h>

#include "base/error.h"

namespace goldsmith {
namespace {

constexpr int kFormatVersion = 1;

toml::table parse_table(std::string_view text) {
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw InputError("{}:{}: {}", kSettingsFile, error.source().begin.line, error.description());
  }
}

}  // namespace

Settings parse_settings(std::string_view toml) {
  const toml::table table = parse_table(toml);
  const int format = table["format"].value_or(0);
  if (format < 1) throw InputError("{}: add the line 'format = {}'", kSettingsFile, kFormatVersion);
  if (format > kFormatVersion) {
    throw InputError("{}: the dataset has format {}, and this build reads up to {}. Upgrade.",
                     kSettingsFile, format, kFormatVersion);
  }
  Settings settings;
  if (const toml::node* share = table.get("holdout_share")) {
    settings.holdout_share = share->value_or(-1.0);
    if (!(settings.holdout_share >= 0 && settings.holdout_share <= 1)) {
      throw InputError("{}:{}: holdout_share must be a number from 0 to 1", kSettingsFile,
                       share->source().begin.line);
    }
  }
  return settings;
}

std::string to_toml(const Settings& settings) {
  return fmt::format(
      "format = {}\n\n# The share of new rows that enter the holdout.\nholdout_share = {}\n",
      kFormatVersion, settings.holdout_share);
}

}  // namespace goldsmith
