#include <memory>
#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "cli/chart.h"
#include "cli/command.h"
#include "cli/output.h"
#include "dataset/dataset.h"

namespace goldsmith::cli {
namespace {

constexpr std::size_t kUsualBars = 10;

Json by_name(const std::vector<dataset::Count>& counts) {
  Json object = Json::object();
  for (const dataset::Count& count : counts) object[count.name] = count.rows;
  return object;
}

void print_stats(dataset::Coverage coverage, std::size_t most) {
  if (coverage.kinds.back().rows == 0) coverage.kinds.pop_back();  // "unspecified"
  std::erase_if(coverage.statuses, [](const dataset::Count& count) { return count.rows == 0; });
  print("{} in use, from {}\n", counted(coverage.rows, "row"),
        counted(coverage.documents.size(), "document"));
  print_chart("Kinds", coverage.kinds);
  print_chart("\nSides", coverage.sides);
  print_chart("\nStatuses", coverage.statuses);
  print_line("");
  print_coverage("Topics", coverage.topics, most);
  print_line("");
  print_coverage("Documents", coverage.documents, most);
}

}  // namespace

Action stats_command(Options& options) {
  auto all = std::make_shared<bool>(false);
  options.flag("--all", *all, "Chart every topic and document");
  auto at = std::make_shared<std::string>();
  options.text("--at", *at, "Chart the rows as they were at this revision");
  return [all, at](const Context& context) {
    const dataset::Coverage coverage =
        dataset::coverage_of(dataset::Dataset::open(context.dataset).at(*at));
    if (context.json) {
      print_json({{"rows", coverage.rows},
                  {"kinds", by_name(coverage.kinds)},
                  {"sides", by_name(coverage.sides)},
                  {"statuses", by_name(coverage.statuses)},
                  {"topics", coverage_json(coverage.topics)},
                  {"documents", coverage_json(coverage.documents)}});
    } else {
      print_stats(coverage, *all ? SIZE_MAX : kUsualBars);
    }
    return Exit::ok;
  };
}

}  // namespace goldsmith::cli
