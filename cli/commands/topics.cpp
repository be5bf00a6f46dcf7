#include <nlohmann/json.hpp>

#include "cli/chart.h"
#include "cli/command.h"
#include "cli/output.h"
#include "dataset/dataset.h"

namespace goldsmith::cli {

Action topics_command(Options& /*options*/) {
  return [](const Context& context) {
    const auto topics = dataset::coverage_of(dataset::Dataset::open(context.dataset).tip()).topics;
    if (context.json) {
      print_json({{"topics", coverage_json(topics)}});
    } else {
      print_coverage("Topics", topics, topics.size());
    }
    return Exit::ok;
  };
}

}  // namespace goldsmith::cli
