// A table cell, asked for by its row and its column.
#include <fmt/core.h>

#include "base/hash.h"
#include "generator/builtin/patterns.h"
#include "generator/english/quantity.h"
#include "text/segment.h"

namespace goldsmith::generator {
namespace {

using namespace english;
using Cells = std::vector<std::string_view>;

constexpr std::size_t kRowsCompared = 12;
constexpr std::size_t kLongestKey = 60;
constexpr std::size_t kLongestValue = 240;

// The first column that tells this row from its neighbours. Past the second there is no telling
// whether a column names the row or only describes it.
std::optional<std::size_t> key_column(const Site& site, const Cells& cells) {
  for (std::size_t column = 0; column < std::min<std::size_t>(2, cells.size() - 1); ++column) {
    bool repeats = cells[column].empty();
    const std::size_t last = std::min(site.blocks.size(), site.at + kRowsCompared);
    for (std::size_t i = site.at - std::min(site.at, kRowsCompared); i < last && !repeats; ++i) {
      if (i == site.at || site.blocks[i].kind != BlockKind::table_row) continue;
      const Cells other = cells_of(site.blocks[i]);
      repeats = column < other.size() && other[column] == cells[column];
    }
    if (!repeats) return column;
  }
  return std::nullopt;
}

std::string_view header_above(const Site& site) {
  const Passage& passage = site.corpus[site.passage];
  for (std::size_t i = site.at; i-- > passage.first_block;) {
    if (site.blocks[i].kind == BlockKind::table_head) return site.blocks[i].text;
    if (site.blocks[i].kind != BlockKind::table_row) return {};
  }
  return passage.table_head;
}

// A header such as "agencyCode" or "Fee (USD)" as a plain noun phrase; empty if it is none.
std::string noun_of(std::string_view header, const Setting& setting) {
  static const text::Regex kAside(R"(\s*\(.*\)|[:*]+$)");
  static const text::Regex kJoint(R"(([a-z]{3})([A-Z][a-z]{2})|_)");
  const Label label(setting.within_sentence(kJoint.replace(kAside.replace(header, ""), "\\1 \\2")));
  const Phrase phrase = label.tokens();
  const bool is_noun = phrase.size() <= 4 && is_noun_phrase(phrase) && head_of(phrase).is_plain() &&
                       head_of(phrase).word->known && !phrase[0].is(Class::determiner) &&
                       !(has_name(phrase) && head_of(phrase).word->plural) &&
                       !head_of(phrase).is(
                           "note notes comment comments link links example examples "
                           "details remarks information info more yes no use usage value values "
                           "result answer page pages section chapter");
  return is_noun ? say(phrase) : "";
}

// "Pro" under "Plan" is "the Pro plan", and "3.8" under "Version" is "version 3.8".
std::string row_subject(std::string_view key, std::string kind, const Setting& setting) {
  if (kind.ends_with(" name")) kind.resize(kind.size() - 5);
  if (is_digit(key[0]) && !contains(key, " "))
    return kind.empty() ? "" : kind + " " + std::string(key);
  const bool is_label =
      one_of(kind,
             "plan tier role phase program level model edition severity priority "
             "option flag field parameter variable setting module package command method");
  if (is_label && !contains(ascii_lower(key), kind)) return fmt::format("the {} {}", key, kind);
  const bool is_sentence_case = contains(key, " ") && is_lower(split(key, ' ').back()[0]);
  const bool is_common = count_within_sentences(ascii_lower(key), setting.surroundings()) > 0;
  return is_sentence_case || is_common ? setting.within_sentence(key) : std::string(key);
}

std::optional<Claim> claim_in(std::string_view cell) {
  static const text::Regex kOneNumber(
      R"(^(?:[$€£] ?)?([1-9][\d,]*(?:\.\d\d?)?%?)(?: [\pL/ ]{1,20})?$)");
  const text::Match number = kOneNumber.find(cell);
  if (!number) return std::nullopt;
  const bool looks_like_year = cell.size() == 4 && cell >= "1500" && cell <= "2099";
  return Claim{number[1],
               (looks_like_year ? rival_year : rival_number)(number[1], stable_hash(cell))};
}

void ask_in_english(Fact fact, std::string_view key_header, Site& site) {
  const Setting& setting = *site.setting;
  const Label key(fact.term);
  const bool is_description =
      one_of(ascii_lower(fact.attribute), "description meaning definition purpose");
  const std::string kind = noun_of(key_header, setting);
  if (!is_noun_phrase(key.tokens()) || has(key.tokens(), "total subtotal") ||
      fact.term.find_first_of("(|:=@[<") != std::string::npos ||
      (key.tokens()[0].number && key.tokens().size() > 1)) {
    return;
  }
  fact.term = row_subject(fact.term, kind, setting);
  fact.attribute = noun_of(fact.attribute, setting);
  if (fact.term.empty() || fact.attribute.empty()) return;
  if (is_description) {
    const bool is_term = one_of(kind, "term concept");
    if (fact.answer.size() < 20 || !(is_term || key.tokens()[0].code)) return;
    fact.question = is_term ? "what is meant by " + fact.term : "what is " + fact.term + " for";
    fact.attribute.clear();
  } else {
    const Label attribute(fact.attribute);
    const Token& head = head_of(attribute.tokens());
    const char* verb = head.word->plural ? "are" : "is";
    const bool is_person = head.is("owner approver lead contact manager author maintainer");
    fact.question = fmt::format("{} {} the {} for {}", is_person ? "who" : "what", verb,
                                fact.attribute, fact.term);
    // Under any other header, only the table's surroundings say what the cells are.
    const bool is_clear = is_person || head.is(
                                           "type default location path address email phone status "
                                           "deadline timeline name agency department "
                                           "system frequency unit range price cost fee rate limit "
                                           "allowance budget quota amount salary "
                                           "discount currency language region country manufacturer "
                                           "color colour material eligibility "
                                           "requirements equivalent version versions date time "
                                           "duration period retention hours days "
                                           "code port weight length width height capacity storage "
                                           "memory population maximum minimum");
    if (!is_clear || fact.attribute == "name") return;
    if (!fact.claim) fact.quality -= 0.1;
    if (fact.claim) {
      fact.false_question =
          fmt::format("why {} the {} for {} {}", verb, fact.attribute, fact.term,
                      replace_all(fact.answer, fact.claim->stated, fact.claim->rival));
    }
  }
  site.ask(std::move(fact));
}

}  // namespace

void draft_from_table_row(Site& site) {
  static const text::Regex kNoValue(
      R"((?i)^(?:n/?a|tbd|none|yes|no|[xy]|\PL|[^\pL\d]*|see .*|same .*|.*\b(?:here|link|above|below)\b.*)$)");
  if (site.block().kind != BlockKind::table_row || header_above(site).empty()) return;
  const Cells header = cells_of({.text = header_above(site)});
  const Cells cells = cells_of(site.block());
  if (cells.size() < 2 || cells.size() != header.size()) return;
  const std::optional<std::size_t> key = key_column(site, cells);
  if (!key || cells[*key].size() > kLongestKey) return;

  for (std::size_t column = 0; column < cells.size(); ++column) {
    const std::string_view cell = cells[column];
    const bool is_digit_alone = cell.size() == 1 && is_digit(cell[0]);
    if (column == *key || cell.size() > kLongestValue ||
        (kNoValue.found_in(cell) && !is_digit_alone) || header[column].empty() ||
        std::ranges::count(header, header[column]) > 1 || cell == cells[*key]) {
      continue;
    }
    Fact fact{.answer = std::string(cell),
              .quotes = {site.block().text},
              .quality = 0.85,
              .claim = claim_in(cell),
              .term = std::string(cells[*key]),
              .attribute = std::string(header[column]),
              .unique = {cells[*key].begin() - 2, cells[*key].end() + 2}};
    if (site.setting != nullptr) {
      ask_in_english(std::move(fact), header[*key], site);
    } else {
      fact.question = fmt::format("{} – {}: {}?", site.corpus.outline_of(site.passage).title,
                                  fact.term, fact.attribute);
      site.keep(std::move(fact));
    }
  }
}

}  // namespace goldsmith::generator
