#include <algorithm>

#include "scoring/metrics/stages.h"

namespace goldsmith::scoring {

std::vector<Retrieved> context_chunks(const Result& result) {
  constexpr std::size_t kOpening = 80;
  std::vector<Retrieved> chunks;
  if (!result.context) return chunks;
  for (const std::string& text : *result.context) {
    Retrieved& chunk = chunks.emplace_back(Retrieved{"", text});
    if (!result.retrieved) continue;
    const auto source = std::ranges::find_if(*result.retrieved, [&](const Retrieved& item) {
      return !item.text.empty() && contains(text, std::string_view(item.text).substr(0, kOpening));
    });
    // An item that joins several chunks has no one document.
    if (source != result.retrieved->end() && text.size() < 2 * source->text.size())
      chunk.doc = source->doc;
  }
  return chunks;
}

void measure_assembly(const Sightings* retrieved, const Sightings& context, std::size_t cut,
                      Values& values) {
  const auto chunks = static_cast<double>(context.grades.size());
  if (chunks > 0) values["duplicates"] = static_cast<double>(context.repeats) / chunks;
  if (context.evidence.empty() || (chunks > 0 && context.resolved == 0)) return;
  double offered = 0;
  double kept = 0;
  double truncated = 0;
  std::size_t first = kNever;
  for (std::size_t i = 0; i < context.evidence.size(); ++i) {
    const Sightings::Found& found = context.evidence[i];
    if (found.whole != kNever) first = std::min(first, found.first);
    // What retrieval never offered is not assembly's loss.
    if (retrieved != nullptr && retrieved->evidence[i].whole >= cut) continue;
    ++offered;
    kept += found.whole != kNever ? 1 : 0;
    truncated += found.whole == kNever && found.first != kNever ? 1 : 0;
  }
  if (offered > 0) {
    values["evidence_kept"] = kept / offered;
    values["evidence_truncated"] = truncated / offered;
  }
  if (chunks > 0)
    values["context_relevance"] = static_cast<double>(std::ranges::count_if(
                                      context.grades, [](int grade) { return grade > 0; })) /
                                  chunks;
  if (first != kNever)
    values["evidence_position"] = chunks > 1 ? static_cast<double>(first) / (chunks - 1) : 0;
}

}  // namespace goldsmith::scoring
