#include "cli/trace_options.h"

#include "cli/model_options.h"

namespace goldsmith::cli {

void declare_traces(Options& options, dataset::TraceOptions& chosen) {
  options.positionals("traces", chosen.files,
                      "Files or folders of traces, or - for standard input");
  options.text("--from", chosen.from, "Pull traces from a service: langfuse");
  options.text("--since", chosen.since, "Only traces since then, as in 7d or 2026-07-20");
  options.repeated("--fail-when", chosen.fail_when,
                   "A score that marks a failure, as in 'helpfulness<0.5'");
  options.repeated("--redact", chosen.redact,
                   "A further pattern to redact, as in 'ORDER=ORD-\\d+'");
  options.count("--sample", chosen.sample, "Use only so many traces, evenly spaced in time");
  options.text("--encoding", chosen.encoding, "The files' encoding, if they do not state one");
  declare_model(options, chosen.model, "The model that finds names and grades");
}

}  // namespace goldsmith::cli
