// A contradiction, made by swapping a fact's single value for another of its type.
#include "base/strings.h"
#include "generator/builtin/draft.h"
#include "generator/labels.h"

namespace goldsmith::generator {
namespace {

bool is_part_of_number(std::string_view text, std::size_t at, std::size_t beyond) {
  if (at >= text.size()) return false;
  return is_digit(text[at]) || is_letter(text[at]) ||
         (contains(".,", text.substr(at, 1)) && beyond < text.size() && is_digit(text[beyond]));
}

// At every mention, so that the planted text agrees with itself. In a table row, equal numbers in
// other cells are other facts.
std::string swapped(std::string_view text, const Claim& claim, bool everywhere) {
  std::string result;
  std::size_t copied = 0;
  for (auto at = text.find(claim.stated); at != std::string::npos;
       at = text.find(claim.stated, at + 1)) {
    const std::size_t end = at + claim.stated.size();
    const bool is_mention = everywhere && at >= copied &&
                            !is_part_of_number(text, at - 1, at - 2) &&
                            !is_part_of_number(text, end, end + 1);
    if (&text[at] != claim.stated.data() && !is_mention) continue;
    result.append(text.substr(copied, at - copied)).append(claim.rival);
    copied = end;
  }
  return result.append(text.substr(copied));
}

}  // namespace

void evolve_planted(const Material& material, Drafts& drafts) {
  for (const Fact* fact : material.facts) {
    if (!fact->claim) continue;
    const Claim& claim = *fact->claim;
    const std::string_view quote = fact->quotes[0];
    const bool is_cell = !fact->attribute.empty();
    std::string rival = swapped({quote.begin(), claim.end != nullptr ? claim.end : quote.end()},
                                claim, !is_cell && !claim.is_polarity);
    if (claim.end != nullptr) rival += '.';
    Planted planted = plant(material.corpus, fact->passage, quote, rival);
    const std::string answer =
        disagreement(is_cell ? fact->answer : fact->quotes[0],
                     is_cell ? replace_all(fact->answer, fact->claim->stated, fact->claim->rival)
                             : planted.quote,
                     material.corpus.language_of(fact->passage));
    drafts.push_back({.kind = Kind::contradictory,
                      .question = fact->question,
                      .answer = answer,
                      .fact = fact,
                      .planted = std::move(planted),
                      .quality = fact->quality});
  }
}

}  // namespace goldsmith::generator
