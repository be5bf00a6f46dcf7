#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "cli/command.h"
#include "cli/output.h"
#include "dataset/evaluation/evaluation.h"
#include "dataset/releases/freeze.h"

namespace goldsmith::cli {

Action releases_command(Options& /*options*/) {
  return [](const Context& context) {
    const auto dataset = dataset::Dataset::open(context.dataset);
    std::map<std::string, std::size_t> scored = dataset::times_scored(dataset);
    Json list = Json::array();
    for (const std::string& name : dataset.tip().release_names()) {
      const dataset::Manifest manifest = dataset::manifest_of(dataset.tip().release(name), name);
      const double margin = dataset::margin_at(manifest.rows);
      list.push_back({{"name", name},
                      {"hash", manifest.hash},
                      {"rows", manifest.rows},
                      {"draft_rows", manifest.draft_rows},
                      {"documents", manifest.documents},
                      {"corpus_version", manifest.corpus_version},
                      {"margin", margin},
                      {"times_scored", scored[name]}});
      if (context.json) continue;
      print("{}@{}  {} ({} as drafts), {}, ±{:.1f} points, scored {}", name,
            manifest.hash.substr(0, 12), counted(manifest.rows, "row"), manifest.draft_rows,
            counted(manifest.documents, "document"), 100 * margin, counted(scored[name], "time"));
    }
    if (context.json) print_json(list);
    if (list.empty())
      context.reporter.note("There is no release. Make one with 'goldsmith freeze NAME'.");
    return Exit::ok;
  };
}

}  // namespace goldsmith::cli
