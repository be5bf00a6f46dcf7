#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/row_report.h"
#include "dataset/evaluation/evaluation.h"
#include "dataset/releases/freeze.h"

namespace goldsmith::cli {

Json releases_json(const dataset::Dataset& dataset) {
  std::map<std::string, std::size_t> scored = dataset::times_scored(dataset);
  Json list = Json::array();
  for (const std::string& name : dataset.tip().release_names()) {
    const dataset::Manifest manifest = dataset::manifest_of(dataset.tip().release(name), name);
    list.push_back({{"name", name},
                    {"hash", manifest.hash},
                    {"rows", manifest.rows},
                    {"draft_rows", manifest.draft_rows},
                    {"documents", manifest.documents},
                    {"corpus_version", manifest.corpus_version},
                    {"margin", dataset::margin_at(manifest.rows)},
                    {"times_scored", scored[name]}});
  }
  return list;
}

Action releases_command(Options& /*options*/) {
  return [](const Context& context) {
    const Json list = releases_json(dataset::Dataset::open(context.dataset));
    for (const Json& release : context.json ? Json::array() : list) {
      print("{}@{}  {} ({} as drafts), {}, ±{:.1f} points, scored {}",
            release["name"].get<std::string>(), release["hash"].get<std::string>().substr(0, 12),
            counted(release["rows"], "row"), release["draft_rows"].get<std::size_t>(),
            counted(release["documents"], "document"), 100 * release["margin"].get<double>(),
            counted(release["times_scored"], "time"));
    }
    if (context.json) print_json(list);
    if (list.empty())
      context.reporter.note("There is no release. Make one with 'goldsmith freeze NAME'.");
    return Exit::ok;
  };
}

}  // namespace goldsmith::cli
