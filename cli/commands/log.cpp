#include <fmt/chrono.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/output.h"
#include "dataset/history/log.h"
#include "dataset/lookup.h"

namespace goldsmith::cli {

Action log_command(Options& options) {
  auto id = std::make_shared<std::string>();
  options.text("id", *id, "Only the commits that changed this row");
  return [id](const Context& context) {
    const auto dataset = dataset::Dataset::open(context.dataset);
    Json entries = Json::array();
    for (const auto& [commit, change] : dataset::history_of(
             dataset, id->empty() ? "" : dataset::full_id(dataset, dataset.tip(), *id))) {
      const std::string time = fmt::format("{:%FT%TZ}", fmt::gmtime(commit.time));
      if (context.json) {
        entries.push_back({{"commit", commit.id},
                           {"time", time},
                           {"author", commit.author},
                           {"message", commit.message}});
        if (!change.empty()) entries.back()["change"] = change;
      } else {
        print("{}  {}  {}  {}{}", commit.id.substr(0, 8), time, commit.author,
              commit.message.substr(0, commit.message.find('\n')),
              change.empty() ? "" : " (" + change + ")");
      }
    }
    if (context.json) print_json(entries);
    return Exit::ok;
  };
}

}  // namespace goldsmith::cli
