#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/files.h"
#include "base/reporter.h"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
class Option;
}  // namespace CLI

namespace goldsmith::cli {

// Declares a command's options. It keeps CLI11's large header out of the commands' files.
// A name without dashes is a positional argument.
class Options {
 public:
  explicit Options(CLI::App& app) : app_(app) {}

  void flag(const std::string& name, bool& value, const std::string& help);
  void text(const std::string& name, std::string& value, const std::string& help);
  void required(const std::string& name, std::string& value, const std::string& help);
  void positionals(const std::string& name, std::vector<std::string>& values,
                   const std::string& help);
  // May be given several times, with one value each.
  void repeated(const std::string& name, std::vector<std::string>& values, const std::string& help);
  void count(const std::string& name, std::uint64_t& value, const std::string& help);
  void share(const std::string& name, std::optional<double>& value, const std::string& help);

  // The options after this call are listed under `title`, and are refused without `needed`.
  void group(const std::string& title, const std::string& needed);

 private:
  CLI::Option* grouped(CLI::Option* option);

  CLI::App& app_;
  std::string title_;
  std::string needed_;
};

struct Context {
  fs::path dataset;
  bool json = false;
  Reporter& reporter;
};

using Action = std::function<Exit(const Context&)>;

// Each declares its options, and returns what to run once they are parsed.
Action add_command(Options& options);
Action commit_command(Options& options);
Action diff_command(Options& options);
Action edit_command(Options& options);
Action export_command(Options& options);
Action freeze_command(Options& options);
Action gate_command(Options& options);
Action generate_command(Options& options);
Action import_command(Options& options);
Action leaks_command(Options& options);
Action list_command(Options& options);
Action log_command(Options& options);
Action promote_command(Options& options);
Action refresh_command(Options& options);
Action releases_command(Options& options);
Action revert_command(Options& options);
Action review_command(Options& options);
Action run_command(Options& options);
Action score_command(Options& options);
Action show_command(Options& options);
Action stats_command(Options& options);
Action status_command(Options& options);
Action topics_command(Options& options);
Action trend_command(Options& options);
Action verify_command(Options& options);

// Runs the command line, and returns the exit code.
int run(int argc, const char* const* argv);

}  // namespace goldsmith::cli
