// An entry of a reference manual: a setting's name as a heading, with "Default: 30" below it.
#include "generator/builtin/patterns.h"

namespace goldsmith::generator {

void draft_from_reference_entry(Site& site) {
  static const text::Regex kName(R"(^(?:`[\w.-]{5,}`|[A-Za-z]\w*[_.]\w[\w.]*)$)");
  static const text::Regex kDefault(R"(^Default(?: value)?: (`[^`]{1,40}`|[\w.]+(?: \w+)?)\.?$)");
  const auto& headings = site.corpus[site.passage].headings;
  if (site.setting == nullptr || headings.empty() || !kName.found_in(headings.back())) return;
  const text::Match entry = kDefault.find(site.block().text);
  if (!entry || entry[1].starts_with("No ") || one_of(ascii_lower(entry[1]), "varies none")) return;
  site.ask({.question = "what is the default value of " + std::string(headings.back()),
            .answer = std::string(entry[1]),
            .quotes = {spanning(headings.back(), entry[0]).size() < 300
                           ? spanning(headings.back(), entry[0])
                           : entry[0]},
            .quality = 0.85,
            .claim = literal_claim(trim(entry[1].substr(0, entry[1].find(' ')), "`"))});
}

}  // namespace goldsmith::generator
