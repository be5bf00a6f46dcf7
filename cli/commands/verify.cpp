#include "dataset/verify.h"

#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "cli/command.h"
#include "cli/output.h"

namespace goldsmith::cli {

Action verify_command(Options& /*options*/) {
  return [](const Context& context) {
    const dataset::Findings findings = dataset::verify(dataset::Dataset::open(context.dataset));
    const bool ok = findings.problems.empty();
    if (findings.unchecked_spans > 0)
      context.reporter.note(fmt::format("Could not check {}, since their documents are not stored.",
                                        counted(findings.unchecked_spans, "imported span")));
    if (context.json) {
      print_json({{"ok", ok},
                  {"rows", findings.rows},
                  {"spans", findings.spans},
                  {"unchecked_spans", findings.unchecked_spans},
                  {"releases", findings.releases},
                  {"problems", findings.problems}});
    } else {
      for (const std::string& problem : findings.problems) print_line(problem);
      print("Checked {}{} and {}: {}.",
            findings.releases > 0 ? counted(findings.releases, "release") + ", " : "",
            counted(findings.rows, "row"), counted(findings.spans, "span"),
            ok ? "all is well" : counted(findings.problems.size(), "problem"));
    }
    return ok ? Exit::ok : Exit::check_failed;
  };
}

}  // namespace goldsmith::cli
