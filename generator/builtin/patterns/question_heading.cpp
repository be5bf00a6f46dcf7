// A heading that is a question, answered by its section.
#include "generator/builtin/patterns.h"
#include "generator/english/quantity.h"
#include "generator/english/references.h"
#include "text/segment.h"

namespace goldsmith::generator {
namespace {

constexpr std::size_t kShortestAnswer = 15;
constexpr std::size_t kLongestAnswer = 1500;
constexpr std::size_t kLongestForeignAnswer = 2500;  // Other scripts take more bytes a word.

// Where a long section gives its answer is anyone's guess, so only short ones are taken, whole.
std::span<const Block> short_section(const Site& site) {
  const std::size_t longest = site.setting != nullptr ? kLongestAnswer : kLongestForeignAnswer;
  const std::span<const Block> rest = site.blocks.subspan(site.at);
  std::size_t end = 0;
  for (; end < rest.size() && rest[end].kind != BlockKind::heading; ++end) {
    if (text_of(rest.first(end + 1)).size() > longest) return {};
  }
  const bool has_subsections =
      end < rest.size() && rest[end].level > site.blocks[site.at - 1].level;
  return has_subsections || rest[end - 1].text.ends_with(':') ? rest.first(0) : rest.first(end);
}

}  // namespace

void draft_from_question_heading(Site& site) {
  if (site.at == 0 || site.blocks[site.at - 1].kind != BlockKind::heading) return;
  const std::string_view heading = english::bare_heading(site.blocks[site.at - 1].text);
  if (!text::is_question(heading) || site.block().kind == BlockKind::code) return;
  const std::span<const Block> section = short_section(site);
  if (section.empty() || text_of(section).size() < kShortestAnswer) return;

  Fact fact{.question = std::string(heading),
            .answer = std::string(text_of(section)),
            .quotes = {text_of(section)},
            .quality = 0.95};
  if (site.setting == nullptr) {
    // Over a bare list, a question is usually put to the reader: "Do you like to write?"
    const std::size_t words = text::words(heading).size();
    if (words >= 3 && words <= 20 && !site.block().is_item()) site.keep(std::move(fact));
    return;
  }
  const std::vector<english::Token> tokens = english::tokenise(heading);
  const bool is_title_case =
      std::ranges::count_if(tokens, &english::Token::name) * 3 >= std::ssize(tokens) * 2 - 3;
  const bool only_points =
      !site.sentences.empty() && english::points_elsewhere(site.sentences[0].tokens);
  if (tokens.size() < 3 || only_points || text::sentences(heading).size() > 1) return;
  if (!tokens[0].is(english::Class::auxiliary) && !tokens[0].is(english::Class::relative) &&
      !tokens[0].is("when if"))
    return;
  if (english::starts_with(tokens, "do you|are you|have you|did you|what if|what about|how about"))
    return;
  if (section.size() == 1 && site.sentences.size() == 1) {
    const auto amount = english::sole_quantity(site.sentences[0].tokens);
    if (amount && english::starts_with(tokens, "how long|how much|how many|how soon|how often"))
      fact.claim = literal_claim(trim(amount->number->source, "$€£%"));
  }
  fact.question = trim_end(heading, "?");
  if (is_title_case)
    fact.question = replace_all(site.setting->within_sentence(fact.question), " i ", " I ");
  fact.question[0] = ascii_lower(fact.question)[0];
  site.ask(std::move(fact));
}

}  // namespace goldsmith::generator
