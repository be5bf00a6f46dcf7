#include "dataset/verify.h"

#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "cli/command.h"
#include "cli/output.h"

namespace goldsmith::cli {

Action verify_command(Options& /*options*/) {
  return [](const Context& context) {
    const dataset::Verdict verdict = dataset::verify(dataset::Dataset::open(context.dataset));
    const bool ok = verdict.problems.empty();
    if (verdict.unchecked_spans > 0)
      context.reporter.note(fmt::format("Could not check {}, since their documents are not stored.",
                                        counted(verdict.unchecked_spans, "imported span")));
    if (context.json) {
      print_json({{"ok", ok},
                  {"rows", verdict.rows},
                  {"spans", verdict.spans},
                  {"unchecked_spans", verdict.unchecked_spans},
                  {"releases", verdict.releases},
                  {"problems", verdict.problems}});
    } else {
      for (const std::string& problem : verdict.problems) print_line(problem);
      print("Checked {}{} and {}: {}.",
            verdict.releases > 0 ? counted(verdict.releases, "release") + ", " : "",
            counted(verdict.rows, "row"), counted(verdict.spans, "span"),
            ok ? "all is well" : counted(verdict.problems.size(), "problem"));
    }
    return ok ? Exit::ok : Exit::check_failed;
  };
}

}  // namespace goldsmith::cli
