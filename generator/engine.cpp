#include "generator/engine.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/error.h"
#include "base/strings.h"

namespace goldsmith::generator {

KindMix default_mix() {
  return {{Kind::factual, 40},      {Kind::list, 8},          {Kind::conditional, 4},
          {Kind::comparison, 4},    {Kind::multi_hop, 4},     {Kind::paraphrase, 5},
          {Kind::noisy, 5},         {Kind::unanswerable, 15}, {Kind::false_premise, 5},
          {Kind::contradictory, 10}};
}

KindMix evolution_mix() {
  return {
      {Kind::paraphrase, 3}, {Kind::noisy, 3}, {Kind::unanswerable, 1}, {Kind::false_premise, 1}};
}

KindMix parse_mix(std::string_view text) {
  KindMix mix;
  for (const std::string_view entry : split(trim(text, ", "), ',')) {
    const std::size_t equals = entry.find('=');
    const auto kind = parse_name<Kind>(entry.substr(0, equals));
    if (kind == Kind::unspecified)
      throw InputError("--kinds: 'unspecified' rows cannot be generated");
    const std::string_view number =
        equals == std::string::npos ? "1" : trim(entry.substr(equals + 1));
    double weight = -1;
    const char* end = std::from_chars(number.begin(), number.end(), weight).ptr;
    if (end != number.end() || !(weight >= 0 && weight <= 1e9)) {
      throw InputError("--kinds: '{}' needs a weight from 0 up, as in factual=3,unanswerable=1",
                       entry);
    }
    if (weight > 0) mix[kind] += weight;
  }
  if (mix.empty()) throw InputError("--kinds: at least one weight must be above 0");
  return mix;
}

Outcome apportion(const KindMix& mix, std::size_t rows) {
  double total = 0;
  for (const auto& entry : mix) total += entry.second;
  Outcome outcome;
  std::vector<std::pair<double, Kind>> remainders;
  std::size_t given = 0;
  for (const auto& [kind, weight] : mix) {
    const double exact = static_cast<double>(rows) * weight / total;
    given += outcome[kind].wanted = static_cast<std::size_t>(exact);
    remainders.emplace_back(std::floor(exact) - exact, kind);
  }
  std::ranges::sort(remainders);
  for (std::size_t i = 0; given < rows; ++i, ++given) ++outcome[remainders.at(i).second].wanted;
  return outcome;
}

}  // namespace goldsmith::generator
